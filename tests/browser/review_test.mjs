// Reviewing a change in the report's page: watching it, sorting it, and accepting it.
import assert from 'node:assert/strict';
import {cpSync, mkdirSync, readFileSync, rmSync} from 'node:fs';
import {after, afterEach, before, test} from 'node:test';

import {Browser} from './browser.mjs';
import {Workshop} from './workshop.mjs';

const workshop = new Workshop({cache: true});
const {convert, gnista, path, puppet, shell, write} = workshop;
const page = path('gnista-out/index.html');
const DOWNLOAD = "my downloads/it's 100% #1";
let browser;

/** A scene that scrolls, with two boxes that go wrong while → or ↑ is held, under a shade. */
function compose(wrong) {
    write('game/game.json', '{"scene": "s"}');
    write('game/scenes/s.json', '{"script": "scenes/s"}');
    write('game/scenes/s.sun', 'int t = 0;', 'while (true) {', '    cls(1);',
          '    for (int i = 0; i < 12; i++) circfill((i * 29 + t) % 128, i * 11, 6, 2 + i);',
          `    rectfill(btn(@"right") ? ${wrong ? 12 : 10} : 10, 10, 20, 20, 8);`,
          `    rectfill(40, 40, btn(@"up") ? ${wrong ? 70 : 50} : 50, 50, 9);`,
          '    opacity(0.25); rectfill(0, 0, 127, 127, 0); opacity(1.0);',
          '    t += 1;', '    sleep;', '}');
}

function scripted(name, ...holds) {
    write(`scenarios/${name}.scn`, 'game ../game', 'window 128 128', 'frames 200',
          ...holds.flatMap(([key, from, to]) => [`at frame ${from} key ${key} down`, `at frame ${to} key ${key} up`]));
}

function draw(name, words) {
    convert(`-size 20x10 xc:teal ${words}PNG32:art/${name}.png`);
}

before(async () => {
    compose(false);
    scripted('walk', ['right', 60, 70], ['right', 150, 155]);
    scripted('stroll', ['right', 20, 22]);
    scripted('jump', ['up', 90, 93]);
    puppet('drop', 40);
    puppet('late', 40);
    mkdirSync(path('art'));
    for (const name of ['big', 'small', 'gone', 'same']) draw(name, '');
    write('scenarios/icons.scn', 'command cp ../art/*.png "$GNISTA_FRAMES"', 'stills');
    gnista(0, 'accept');
    gnista(0, 'run', 'scenarios/walk.scn', '--png', 'all', '--out', 'expected');

    compose(true);
    puppet('drop', 39, 'at frame 15 key d tap');
    puppet('late', 40, 'at frame 20 gap 30');
    puppet('fresh', 3);
    draw('big', '-region 5x4+2+2 -negate +region ');
    draw('small', '-region 1x2+9+3 -negate +region ');
    draw('new', '-negate ');
    rmSync(path('art/gone.png'));
    gnista(0, 'run', 'scenarios/walk.scn', '--png', 'all', '--out', 'actual');
    gnista(1, 'check');
    browser = await Browser.start();
    await browser.screen(1280, 800);
});

afterEach(() => assert.deepEqual(browser.errors.splice(0), []));

after(async () => {
    await browser?.stop();
    workshop.remove();
});

const names = () => browser.run(() => [...document.querySelectorAll('#scenarios a span')].map(span => span.textContent));

function choose(selector, value) {
    return browser.run((selector, value) => {
        Object.assign(document.querySelector(selector), {value}).dispatchEvent(new Event('input'));
    }, selector, value);
}

test('a finding plays from a second before it, at its own pace, and no frame is skipped', async () => {
    await browser.open(page, '#walk');
    assert.equal(await browser.text('#headline'), '2 findings in 15 frames. Showing finding 1: frames 60-69 differ');
    assert.match(await browser.text('#input'), /^Holding → → pressed$/);
    await browser.run(() => {
        const showPanes = viewer.showPanes.bind(viewer);
        window.seen = [];
        viewer.showPanes = () => {
            showPanes();
            seen.push({...frameOf(viewer.row), at: performance.now(), panes: viewer.stage.panes.filter(p => p.picture).length});
        };
    });
    await browser.press(' ');
    await browser.until(() => seen.length > 1 && !viewer.projector.reel);
    const seen = await browser.run(() => seen), [first] = seen;
    assert.deepEqual(seen.map(({name}) => Number(name)), seen.map((_, i) => Number(first.name) + i));
    const lead = seen.find(({name}) => name === '60').tick - first.tick;
    assert.ok(lead >= 100 && lead < 105 && Number(seen.at(-1).name) > 70, `${lead}`);
    assert.ok(seen.every(({panes, tick, at}) => panes === 2 && at - first.at > 10 * (tick - first.tick) - 5));
    assert.equal(await browser.text('#input'), 'No key held');
    await browser.until(name => location.hash === `#walk@${name}`, seen.at(-1).name);
});

test('footage has the very pixels of both builds', async () => {
    for (const frame of [40, 69, 154]) {
        await browser.open(page, `#walk@${frame}`);
        for (const side of ['expected', 'actual']) {
            const file = shell(`find ${side} -name '*${String(frame).padStart(6, '0')}*.png'`).trim();
            assert.deepEqual(await browser.run(side => [...viewer.shown[side].pixels.data], side),
                             [...convert(`${file} -depth 8 rgba:-`)]);
        }
    }
    assert.match(await browser.text('#headline'), /Showing finding 2: frames 150-154 differ/);
});

test('the address names the frame at which playing was paused', async () => {
    await browser.open(page, '#walk');
    await browser.press('s', ' ');
    await browser.until(() => viewer.row.place > 30 && viewer.row.place !== 60);
    await browser.press(' ');
    await browser.until(() => location.hash === `#walk@${document.querySelector('#frame b').textContent.slice(6)}`);
});

test('the timeline zooms, and scrubs within what it shows', async () => {
    await browser.open(page, '#walk');
    await browser.press(']', ']');
    assert.equal(await browser.text('#time-fit'), '50 frames');
    await browser.drag('.cursor', [0.5, 0.1], [0.01, 0.1]);
    assert.equal(await browser.text('#frame b'), 'Frame 45');
    await browser.press('z');
    assert.equal(await browser.text('#time-fit'), 'Whole run');
});

test('a dropped frame and a late one open on pictures', async () => {
    await browser.open(page, '#drop');
    assert.match(await browser.text('#frame'), /^Frame 15 dropped/);
    assert.deepEqual(await browser.texts('figcaption'), ['Expected', 'Actual: no such frame; 14 stays on the screen']);
    assert.deepEqual(await browser.texts('.absent'), []);
    await browser.press('ArrowRight', 'ArrowLeft');
    await browser.until(() => location.hash === '#drop@expected-15');
    await browser.open(page, '#drop@expected-15');
    assert.match(await browser.text('#frame'), /^Frame 15 dropped/);
    await browser.open(page, '#late');
    assert.match(await browser.text('#frame'), /^Frame 20 at another tick tick 50 \(expected 20\)/);
    assert.deepEqual(await browser.texts('.absent'), []);
});

test('failures are grouped under the line that drew them, sorted by size, and filtered by cause', async () => {
    await browser.open(page);
    assert.deepEqual(await browser.run(() => [...document.querySelectorAll('#scenarios h3 b')].map(b => b.textContent)),
                     ['game/scenes/s.sun:6', 'game/scenes/s.sun:5', 'No known line', 'Passing']);
    assert.deepEqual((await names()).slice(0, 5), ['jump', 'walk', 'stroll', 'icons/big', 'icons/small']);
    assert.deepEqual((await browser.texts('.row small')).slice(0, 2), ['220 px · 3 frames · 1 finding', '22 px · 15 frames · 2 findings']);
    await choose('#order', 'frames');
    assert.equal((await names())[0], 'late');
    await choose('#filter', 's.sun:6');
    assert.deepEqual(await names(), ['jump']);
    await choose('#filter', 'timing');
    assert.ok((await names()).includes('late') && !(await names()).includes('walk'));
});

test('stills have a grid of thumbnails', async () => {
    await browser.open(page);
    await browser.press('g');
    assert.deepEqual((await browser.texts('#cards label')).map(text => text.replace(/\s+/g, ' ')),
                     ['icons/big 20 px', 'icons/small 2 px', 'icons/gone missing', 'icons/new new']);
    await browser.until(() => [...document.querySelectorAll('#cards img')].filter(img => img.naturalWidth === 20).length === 6);
    await browser.click('#cards a');
    await browser.until(() => document.querySelector('#difference').textContent.startsWith('20 pixels in 5×4 at 2,2'));
});

test('merged shards make one page, on a phone too', async () => {
    gnista(1, 'check', 'scenarios/late.scn', 'scenarios/stroll.scn', '--shard', '1/2', '--out', 'one');
    gnista(1, 'check', 'scenarios/late.scn', 'scenarios/stroll.scn', '--shard', '2/2', '--out', 'two');
    gnista(1, 'report', 'one', 'two', '--out', 'merged');
    await browser.screen(360, 700);
    for (const [file, address] of [[page, '#?stills'], [path('merged/index.html'), '#stroll@19']]) {
        await browser.open(file, address);
        await browser.press('a');
        assert.ok(await browser.run(() => [document.documentElement, main].every(e => e.scrollWidth <= e.clientWidth)));
    }
    assert.match(await browser.text('#summary'), /^2 failing 2 of 2 shards/);
    assert.deepEqual(await browser.texts('.absent'), []);
    assert.match(await browser.text('#command'), /merged scenarios\/late.scn scenarios\/stroll.scn$/);
    await browser.screen(1280, 800);
});

test('5,000 results can be listed, filtered and ticked', async () => {
    const results = workshop.results(), big = results.scenarios.find(({name}) => name === 'icons/big');
    results.scenarios = Array.from({length: 5000}, (_, i) => ({...big, name: `icons/${i}`, accept: `icons/${i}`}));
    write('many.html', readFileSync(page, 'utf8').replace(/(?<=id="results">)[^]*?(?=<\/script>)/, () => JSON.stringify(results)));
    await browser.open(path('many.html'));
    assert.equal(await browser.text('#grid-title'), '5,000 failing stills');
    assert.ok(await browser.run(() => document.querySelectorAll('#cards .card').length < 500));
    await browser.press('a');
    assert.match(await browser.text('#accept'), /^5,000 ticked gnista accept --from \S+ scenarios\/icons.scn from/);
    await browser.press('a');
    await choose('#filter', 'icons/4321');
    await browser.press('a');
    assert.match(await browser.text('#command'), / icons\/4321$/);
});

test('the copied command accepts just what was ticked, from a download or by replaying', async () => {
    const failing = () => workshop.results().scenarios.filter(({status}) => status > 0).map(({name}) => name);
    const before = failing();
    cpSync(path('gnista-out'), path(DOWNLOAD), {recursive: true});
    await browser.open(path(`${DOWNLOAD}/index.html`), '#fresh');
    await browser.run(() => navigator.clipboard.writeText = async text => window.copied = text);
    await browser.press('x');
    await browser.click('[aria-label="Accept all under game/scenes/s.sun:5"]');
    await browser.click('[aria-label="Accept icons/small"]');
    await browser.click('[aria-label="Accept icons/gone"]');
    await browser.press('c');
    assert.equal(await browser.text('#copy'), 'Copied');
    shell(await browser.run(() => window.copied));

    await browser.click('#untick');
    await browser.click('[aria-label="Accept late"]');
    await choose('#folder', '');
    assert.equal(await browser.text('#command'), 'gnista accept scenarios/late.scn');
    shell(await browser.text('#command'));
    gnista(1, 'check');
    assert.deepEqual(before.filter(name => !failing().includes(name)),
                     ['fresh', 'icons/gone', 'icons/small', 'late', 'stroll', 'walk']);
});
