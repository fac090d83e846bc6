// The report's page as a reader uses it, and the clips as a browser plays them.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {mkdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {after, afterEach, before, test} from 'node:test';

import {Browser} from './browser.mjs';
import {Workshop} from './workshop.mjs';

const workshop = new Workshop();
const {convert, gnista, home, puppet, write} = workshop;
const page = join(home, 'gnista-out/index.html');
const HOSTILE = `<img src=x onerror=alert(1)> "å'&@#%`;
let browser, results;

function pictures(name, file, ...lines) {
    write(`scenarios/${name}.scn`, `command cp "${home}/${file}" "$GNISTA_FRAMES"`, 'frames 1', ...lines);
}

before(async () => {
    const events = ['at frame 4 key left down', 'at frame 12 key left up', 'at frame 20 gap 30',
                    'at frame 30 resize 9 7', 'at frame 10 mark here'];
    convert('-size 30x20 -seed 1 plasma: ( -size 30x20 gradient: ) -alpha off -compose copy_opacity -composite -depth 8 PNG32:old.png');
    convert('old.png -evaluate multiply 1.02 -background none -extent 32x19 -depth 8 PNG32:new.png');
    convert('-size 30x20 -seed 2 plasma: -colorspace gray -depth 8 grey.png');
    for (const name of ['a-fine', 'spot', 'crash', 'shift']) puppet(name, 40, ...events);
    puppet('long', 50000);
    pictures('alpha', 'old.png');
    pictures('optimised', 'grey.png');
    gnista(0, 'accept');
    convert('old.png -quality 95 -set gamma 0.2 PNG32:golden_frames/alpha/first.png');
    execFileSync('optipng', ['-quiet', '-force', '-i1', 'first.png', 'last.png'], {cwd: join(home, 'golden_frames/optimised')});

    puppet('spot', 40, ...events, ...[10, 13, 25, 27].map(frame => `at frame ${frame} key s tap`));
    puppet('crash', 40, ...events, 'at frame 1 key p tap', 'at frame 16 key c tap');
    puppet('shift', 40, ...events.slice(0, 2), ...events.slice(3), 'at frame 15 key d tap');
    puppet('long', 50000, 'at frame 43210 key s tap', 'at frame 43211 key s tap',
           ...Array.from({length: 5000}, (_, i) => `at frame ${10 * i} mouse ${i % 8} 0`));
    pictures('alpha', 'new.png', 'tolerance 2', 'ignore 0 0 5 5');
    puppet(HOSTILE, 3);
    write('scenarios/typo.scn', '</script><h1>');
    gnista(3, 'check');
    results = workshop.results();
    browser = await Browser.start();
});

afterEach(() => {
    assert.deepEqual(browser.errors.splice(0), []);
    assert.deepEqual(browser.requests.filter(url => !/^(data:|file:.*index\.html(#|$))/.test(url)), []);
});

after(async () => {
    await browser?.stop();
    workshop.remove();
});

/** The colour that a pane shows at a pixel of the picture. */
function shown(pane, x, y) {
    return browser.run((pane, x, y) => {
        const {zoom, left, top} = viewer.stage.camera;
        const pen = document.querySelectorAll('#stage canvas')[pane].getContext('2d');
        return pixelColor(pen.getImageData(left + (x + 0.3) * zoom, top + (y + 0.2) * zoom, 1, 1), {x: 0, y: 0});
    }, pane, x, y);
}

/** Each bar of a lane, as its title, its first row and its count of rows. */
function lane(name, length) {
    return browser.run((name, length) => {
        const [, track] = [...document.querySelectorAll('.lane')].find(l => l.firstChild.textContent === name).children;
        const rows = pixels => Math.round(pixels / track.clientWidth * length);
        return [...track.querySelectorAll('i')].map(bar => `${bar.title} ${rows(bar.offsetLeft)}+${rows(bar.offsetWidth)}`);
    }, name, length);
}

test('failures come first, and names stay text', async () => {
    await browser.open(page);
    assert.deepEqual(await browser.texts('#scenarios span'),
                     ['crash', 'typo', 'alpha', 'spot', 'shift', 'long', HOSTILE, 'a-fine', 'optimised']);
    assert.match(await browser.text('#summary'), /^7 failing 2 ok/);
    assert.equal(await browser.text('#name'), 'crash');
    assert.deepEqual(await browser.texts('#tick'), []);
    await browser.press('/', ...'typo', 'Enter');
    assert.deepEqual(await browser.texts('#scenarios span'), ['typo']);
    assert.match(await browser.text('#text'), /<\/script><h1>/);
    assert.deepEqual(await browser.texts('h1'), ['typo']);
});

test('keys and links move between scenarios, and the address follows', async () => {
    await browser.open(page, '#alpha');
    await browser.press('j', 'j', 'k', 'End');
    await browser.until(() => location.hash === '#spot@39');
    for (const name of ['shift', 'spot', 'alpha']) {
        await browser.run(() => history.back());
        await browser.until(name => document.querySelector('h1').textContent === name, name);
    }
    await browser.click('#scenarios a[href*=img]');
    await browser.until(name => document.querySelector('h1').textContent === name, HOSTILE);
    assert.match(await browser.text('#frame'), /^Frame 2 no golden frame/);
});

test('a link to what the page lacks says so', async () => {
    await browser.open(page, '#no%20such');
    assert.match(await browser.text('#notice'), /no scenario named “no such”/);
    assert.deepEqual(await browser.texts('h1'), []);
    await browser.open(page, '#long@12347');
    assert.match(await browser.text('#notice'), /not have frame 12347 of long. It shows frame 123\d\d instead/);
});

test('both panes show equal pixels alike, at any width', async () => {
    for (const width of [1280, 1281]) {
        await browser.screen(width, 800);
        await browser.open(page, '#spot@9');
        const [a, b] = await browser.run(() => [...document.querySelectorAll('#stage canvas')].map(canvas =>
            [canvas.getBoundingClientRect().width - canvas.width, canvas.toDataURL()]));
        assert.deepEqual(a, b);
        assert.equal(a[0], 0);
    }
    await browser.screen(1280, 900);
});

test('the keys scroll, come back, and are not taken by a clicked button', async () => {
    const scrolled = () => browser.run(() => main.scrollTop > 0);
    await browser.open(page, '#spot');
    await browser.send('Input.dispatchKeyEvent', {type: 'rawKeyDown', key: 'PageDown', windowsVirtualKeyCode: 34});
    await browser.until(() => main.scrollTop + main.clientHeight >= main.scrollHeight - 1 && main.scrollTop > 0);
    await browser.press('j');
    assert.equal(await scrolled(), false);
    for (const back of ['v', 'Escape', 'ArrowRight']) {
        await browser.press('v');
        assert.equal(await scrolled(), true);
        await browser.press(back);
        assert.equal(await scrolled(), false);
    }
    await browser.click('#zoom-in');
    const zoom = await browser.text('#zoom-fit');
    await browser.until(() => document.activeElement === main);
    await browser.press('s', ' ');
    assert.deepEqual([await browser.text('#zoom-fit'), await browser.text('#play')], [zoom, 'Pause']);
});

test('a failure opens at its first difference, in each of four views', async () => {
    await browser.open(page, '#spot');
    assert.match(await browser.text('#frame'), /^Frame 10 differs tick 10/);
    assert.equal(await browser.text('#difference'), '1 pixel in 1×1 at 7,5; off by up to 32');
    assert.equal(await browser.text('#pixel'), '7,5 expected#00000a actual#20000a gnista why scenarios/spot.scn 10 7 5');
    assert.deepEqual([await shown(0, 7, 5), await shown(1, 7, 5)], ['#00000a', '#20000a']);
    await browser.press('2');
    assert.equal(await shown(0, 7, 5), '#20000a');
    await browser.drag('#stage canvas', [0.5, 0.5], [0.99, 0.5]);
    assert.equal(await shown(0, 7, 5), '#00000a');
    await browser.click('[data-view=difference]');
    assert.deepEqual([await shown(0, 7, 5), await shown(0, 0, 0)], ['#ff2040', '#101010']);
    await browser.press('3');
    for (const side of ['Expected', 'Actual', 'Expected']) {
        await browser.until(side => document.querySelector('figcaption').textContent === side &&
            viewer.stage.panes[0].picture === viewer.shown[side.toLowerCase()], side);
    }
});

test('the timeline shows findings, keys, gaps and resizes, and scrubs', async () => {
    await browser.open(page, '#spot');
    assert.deepEqual(await lane('frames', 40), ['same 0+40', 'frames 10-12 differ 10+3', 'frames 25-26 differ 25+2']);
    assert.deepEqual(await lane('← held', 40), ['← held 4+8']);
    assert.deepEqual(await lane('gaps', 40), ['gap 30 20+0']);
    assert.deepEqual(await lane('resizes', 40), ['resize 9 7 30+0']);
    await browser.drag('.cursor', [0.1, 0.1], [33.5 / 40, 0.1]);
    assert.match(await browser.text('#frame'), /^Frame 33 as expected tick 63 · 9x7/);
    for (const [key, frame] of [['p', 25], ['p', 10], ['ArrowLeft', 9], [',', 8], ['.', 9], ['n', 10], ['n', 25], ['Home', 0]]) {
        await browser.press(key);
        assert.equal(await browser.text('#frame b'), `Frame ${frame}`);
    }
});

test('a frame with no picture says how to get one', async () => {
    await browser.open(page, '#spot@11');
    assert.match(await browser.text('.absent'), /only as a hash.*--baseline-auto.*--baseline PATH/);
    assert.doesNotMatch(await browser.text('.absent'), /keep all/);
    assert.equal(await shown(1, 7, 5), '#20000b');
    await browser.click('.absent button');
    assert.equal(await browser.text('#frame b'), 'Frame 10');
    await browser.open(page, '#long@49999');
    await browser.press('ArrowLeft');
    assert.match(await browser.text('.absent'), /gnista run scenarios\/long.scn --png 499/);
});

test('frames stay side by side after a dropped one, and a crash shows where the run ended', async () => {
    await browser.open(page, '#shift');
    assert.match(await browser.text('#frame'), /^Frame 15 dropped/);
    await browser.press('ArrowRight');
    assert.match(await browser.text('#frame'), /^Frame 15 \(expected 16\)/);
    await browser.open(page, '#crash');
    assert.match(await browser.text('#frame'), /^Frame 15 as expected/);
    assert.deepEqual(await lane('frames', 40), ['same 0+16', 'unreached 16+24']);
    await browser.press(' ');
    await browser.until(() => !viewer.projector.reel);
    assert.equal(await browser.text('#frame b'), 'Frame 15');
    assert.deepEqual(await browser.run(() => viewer.rows.slice(0, 16).filter(row => !hasPicture(row.actual))), []);
    await browser.click('#log summary');
    assert.equal(await browser.text('#log pre'), 'hello <&>');
});

test('pixels are exact, whatever their alpha and however the golden was encoded', async () => {
    for (const [name, file] of [['alpha', 'old.png'], ['optimised', 'grey.png']]) {
        await browser.open(page, `#${name}`);
        const samples = [...convert(`${file} -background black -alpha background -depth 8 rgba:-`)];
        assert.deepEqual(await browser.run(() => [...viewer.shown.expected.pixels.data]), samples);
    }
});

test('the page counts a difference as the command does', async () => {
    await browser.open(page, '#alpha');
    const {frame, expected_frame, ...theirs} = results.scenarios.find(s => s.name === 'alpha').differences[0];
    assert.ok(theirs.overlooked > 25);
    assert.deepEqual(await browser.run(() => {
        const {count, paint, ...rest} = viewer.shown.difference;
        return {pixels: count, ...rest};
    }), theirs);
});

test('the page tells anti-aliased edges as the command does', async () => {
    for (const [side, x] of [['old', '14'], ['new', '14.6']]) {
        mkdirSync(join(home, side));
        execFileSync('convert', ['-size', '30x30', 'xc:none', '-fill', 'teal', '-draw', `circle ${x},14 ${x},3`,
                                 '-draw', `line ${x},0 29,9`, `PNG32:${side}/disc.png`], {cwd: home});
    }
    gnista(1, 'diff', '--by-name', 'old', 'new', '--allow', 'edges', '--tolerance', '1', '--out', 'edges');
    const [{pixels, overlooked}] = workshop.results('edges').scenarios[0].differences;
    assert.ok(overlooked > 50);
    await browser.open(join(home, 'edges/index.html'), '#disc');
    assert.deepEqual(await browser.run(() => [viewer.shown.difference.count, viewer.shown.difference.overlooked]),
                     [pixels, overlooked]);
});

test('zoom is sharp, and the chosen pixel moves', async () => {
    await browser.open(page, '#alpha');
    await browser.press('+', '+', '+', '+', '-');
    assert.equal(await browser.text('#zoom-fit'), '6400%');
    await browser.drag('#stage canvas', [0.52, 0.52]);
    await browser.press('Shift+ArrowLeft', 'Shift+ArrowDown');
    assert.equal(await browser.text('#pixel b'), '15,11');
    await browser.press('0');
    assert.equal(await browser.text('#zoom-fit'), 'Fit');
    await browser.open(page, '#spot');
    await browser.press('f', 'b');
    assert.deepEqual([await shown(1, 6.6, 5), await shown(1, 6.8, 5)], ['#00000a', '#20000a']);
});

test('a long run keeps the frames and events around its failure', async () => {
    await browser.open(page, '#long');
    assert.match(await browser.text('#transport'), /Frame 43210 differs.*s tapped/);
    await browser.press('ArrowLeft');
    assert.equal(await browser.text('#frame b'), 'Frame 43209');
    assert.match(await browser.text('#omitted'), /of 50,000 frames and 2,000 of 5,002 events/);
});

test('it fits a narrow screen, and follows the system into the dark', async () => {
    const lightness = () => browser.run(() => parseInt(getComputedStyle(document.body).backgroundColor.slice(4)));
    await browser.screen(340, 700, 'dark');
    await browser.open(page, '#spot');
    assert.ok(await browser.run(() => [document.documentElement, document.querySelector('main')]
        .every(element => element.scrollWidth <= element.clientWidth)));
    assert.ok(await lightness() < 64);
    await browser.press('t');
    assert.ok(await lightness() > 192);
    await browser.open(page, '#spot');
    assert.ok(await lightness() > 192);
    await browser.screen(1280, 900);
});

test('clips play with the delays and the pixels of the run', async () => {
    puppet('../clip', 5, 'load 1', 'at frame 2 gap 30', 'at frame 3 resize 9 4', 'at frame 4 key r tap', 'at frame 4 key s tap');
    gnista(0, 'run', 'clip.scn', '--gif', 'clip.gif', '--apng', 'clip.png');
    await browser.open(page);
    for (const kind of ['gif', 'png']) {
        assert.deepEqual(await browser.run(async (type, bytes) => {
            const decoder = new ImageDecoder({type, data: new Uint8Array(bytes)}), frames = [];
            await decoder.tracks.ready;
            await decoder.completed;
            for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
                const {image} = await decoder.decode({frameIndex});
                const pen = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext('2d');
                pen.drawImage(image, 0, 0);
                const pixels = pen.getImageData(0, 0, 9, 6);
                frames.push([image.duration / 1000, ...[[0, 0], [0, 5], [8, 3]].map(([x, y]) => pixelColor(pixels, {x, y}))].join(' '));
            }
            return frames;
        }, `image/${kind}`, [...readFileSync(join(home, `clip.${kind}`))]), [
            '20 #000000 #000000 #000000',
            '320 #000001 #000001 #000000',
            '20 #000002 #000002 #000000',
            '20 #000003 #000000 #000003',
            '20 #000003 #000000 #200003',
        ]);
    }
});
