// The viewer: which frame of a scenario is on the stage, in which view, and what is said about it.
'use strict';

const BLINK_MILLISECONDS = 450;
const STRIP_LIMIT = 40;
/** Playing follows the ticks, but hurries over frames that have no picture. */
const PLAY_MILLISECONDS = {perTick: 10, least: 20, most: 600};

/** @type {Record<string, string>} */
const KIND_WORDS = {
    same: 'as expected', changed: 'differs', extra: 'extra', dropped: 'dropped', timing: 'at another tick',
    label: 'under another name', tolerated: 'within the tolerance', unreached: 'not reached',
    unchecked: 'no golden frame',
};

/** @param {string} word */
function shellQuote(word) {
    return /^[\w./+,:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @param {Difference} difference */
function describeDifference({count, overlooked, box, largest}) {
    const phrases = box ? [`${counted(count, 'pixel')} in ${box.width}×${box.height} at ${box.x},${box.y}`,
                           `off by up to ${largest}`] : [];
    if (overlooked > 0) phrases.push(`${counted(overlooked, 'pixel')} overlooked`);
    return phrases.join('; ');
}

class Viewer {
    /** @param {(row: Row) => void} onMove */
    constructor(onMove) {
        this.onMove = onMove;
        this.stage = new Stage(() => this.showPixel());
        this.view = 'side';
        this.boxed = true;
        this.blinked = false;
        this.timer = 0;
        /** @type {{scenario: Scenario, timeline: Timeline, moveCursor: (row: Row) => void} | undefined} */
        this.reel = undefined;
        /** @type {Row | undefined} */
        this.row = undefined;
        /** @type {{row: Row, expected?: Picture, actual?: Picture, difference?: Difference} | undefined} */
        this.shown = undefined;
        setInterval(() => {
            this.blinked = !this.blinked;
            if (this.view === 'blink' && this.shown?.difference) this.showPanes();
        }, BLINK_MILLISECONDS);
    }

    get rows() {
        return this.reel?.timeline.rows ?? [];
    }

    /**
     * Opens a scenario at the named frame, or else at the one that tells most.
     * @param {Scenario} scenario
     * @param {Timeline | undefined} timeline
     * @param {string} [frameName]
     */
    open(scenario, timeline, frameName) {
        this.pause();
        this.reel = this.row = this.shown = this.stage.aim = this.stage.chosen = undefined;
        byId('viewer').hidden = !timeline?.length;
        byId('viewer').removeAttribute('aria-busy');
        if (!timeline?.length) return;
        this.reel = {scenario, timeline, moveCursor: showTimeline(scenario, timeline, row => this.seek(row))};
        this.showStrip();
        const named = (/** @type {string | undefined} */ name) => name === undefined ? undefined :
            this.rows.find(row => row.actual?.name === name) ?? this.rows.find(row => row.expected?.name === name);
        this.go(named(frameName) ?? named(scenario.differences[0]?.frame) ??
                this.rows.find(row => row.place === timeline.ranges[0]?.place) ??
                this.rows.filter(row => hasPicture(row.actual)).at(-1) ?? this.rows[0]);
    }

    showStrip() {
        const pictured = this.rows.filter(isPictured).filter((row, i, all) =>
            i === 0 || frameOf(row).mark || frameOf(row).key !== frameOf(all[i - 1]).key);
        const step = Math.ceil(pictured.length / STRIP_LIMIT);
        fill(byId('strip'), ...pictured.filter((_, i) => i % step === 0).map(row => {
            const frame = hasPicture(row.actual) ? frameOf(row) : /** @type {Frame} */ (row.expected);
            return make('button', {className: row.kind, value: String(row.place), onclick: () => this.seek(row)},
                        make('img', {src: pictureUri(frame), alt: 'frame', loading: 'lazy'}),
                        frameOf(row).mark || frameOf(row).name);
        }));
    }

    /**
     * Goes to a row at the reader's wish, which ends any playing.
     * @param {Row | undefined} row
     */
    seek(row) {
        this.pause();
        if (!row || row === this.row) return;
        this.go(row);
        this.onMove(row);
    }

    /**
     * The nearest row in one direction that passes a test.
     * @param {number} direction 1 or -1.
     * @param {(row: Row) => boolean} [test]
     */
    neighbour(direction, test = () => true) {
        const place = this.row?.place ?? 0;
        const rows = this.rows.filter(row => (row.place - place) * direction > 0 && test(row));
        return rows.at(direction > 0 ? 0 : -1);
    }

    /** @param {Row} row */
    async go(row) {
        if (!this.reel) return;
        const {scenario, moveCursor} = this.reel;
        this.row = row;
        moveCursor(row);
        this.showFrameLine(row);
        for (const button of byId('strip').querySelectorAll('button'))
            button.setAttribute('aria-pressed', String(button.value === String(row.place)));
        byId('viewer').setAttribute('aria-busy', 'true');
        const [expected, actual] = await Promise.all([loadPicture(row.expected), loadPicture(row.actual)]);
        if (row !== this.row) return;
        const difference = expected && actual && expected !== actual
            ? compare(expected.pixels, actual.pixels, scenario.tolerance) : undefined;
        this.shown = {row, expected, actual, difference};
        this.showPanes();
        byId('viewer').removeAttribute('aria-busy');
    }

    pause() {
        clearTimeout(this.timer);
        this.timer = 0;
        fill(byId('play'), 'Play');
    }

    togglePlay() {
        if (this.timer) return this.pause();
        const show = (/** @type {Row | undefined} */ row) => {
            if (!row) return this.pause();
            const loading = this.go(row), next = this.neighbour(1, isPictured);
            const ticks = Number(frameOf(next ?? row).tick) - Number(frameOf(row).tick);
            const {perTick, least, most} = PLAY_MILLISECONDS;
            const timer = this.timer = setTimeout(() => loading.then(() => {
                if (timer === this.timer) show(next);
            }), clamp(ticks * perTick || most / 4, least, most));
        };
        fill(byId('play'), 'Pause');
        show(this.neighbour(1, isPictured) ?? this.rows.find(isPictured));
    }

    /** @param {string} view */
    setView(view) {
        this.view = view;
        this.showPanes();
    }

    toggleBox() {
        this.boxed = !this.boxed;
        this.showPanes();
    }

    findDifference() {
        const {box, first} = this.shown?.difference ?? {};
        if (box && first) this.stage.find(box, first);
    }

    /** @param {Row} row */
    showFrameLine(row) {
        const frame = frameOf(row), {expected = frame} = row;
        const told = (/** @type {'name' | 'tick' | 'size'} */ field) =>
            frame[field] + (expected[field] === frame[field] ? '' : ` (expected ${expected[field]})`);
        const actions = this.reel?.timeline.events.filter(event => event.place === row.place) ?? [];
        fill(byId('frame'), make('b', {}, `Frame ${told('name')}`), badge(row.kind, KIND_WORDS[row.kind]),
             make('span', {className: 'faint'}, `tick ${told('tick')} · ${told('size')}`),
             make('code', {className: 'faint'}, frame.hash),
             make('code', {}, actions.slice(0, 8).map(event => event.action).join(', ')));
    }

    /**
     * Why a side of a row has no picture, and how to get it.
     * @param {Row} row
     * @param {'expected' | 'actual'} side
     * @returns {Child[]}
     */
    excuse(row, side) {
        const frame = row[side], {path, options = ''} = this.reel?.scenario ?? {};
        const code = (/** @type {string} */ text) => make('code', {}, text);
        if (!frame) {
            return [make('b', {}, side === 'expected' ? 'The golden has no such frame'
                : row.kind === 'dropped' ? 'The run dropped this frame' : 'The run ended before this frame')];
        }
        const words = [make('b', {}, `Frame ${frame.name} is here only as a hash`)];
        if (this.reel?.scenario.differences.some(compared => compared.frame === row.actual?.name)) {
            words.push(make('p', {}, 'The page had no room for its picture, which is among the files that the verdict says were kept.'));
        } else if (side === 'expected' && path) {
            words.push(make('p', {}, 'An older build can draw it again: check with ', code('--baseline-rev REV'),
                ' or ', code('--baseline PATH'), '. With ', code('keep all'),
                ' in the scenario, the golden holds every picture.'));
        } else if (path) {
            words.push(make('p', {}, code(`gnista run ${shellQuote(path)} --png ${parseInt(frame.name)}${options}`),
                ' writes its picture. With ', code('keep all'),
                ' in the scenario, this page holds as many as its budget allows.'));
        }
        const nearest = nearestRow(this.rows.filter(other => hasPicture(other[side])), row.place);
        if (nearest)
            words.push(make('button', {onclick: () => this.seek(nearest)}, `Go to frame ${frameOf(nearest).name}, which has one`));
        return words;
    }

    showPanes() {
        if (!this.shown) return;
        const {row, expected, actual, difference} = this.shown;
        const pane = (/** @type {'expected' | 'actual'} */ side, /** @type {string} */ caption) => {
            const picture = side === 'expected' ? expected : actual;
            return {captions: [caption], picture, words: picture ? undefined : this.excuse(row, side)};
        };
        const view = difference ? this.view : 'side';
        /** @type {Record<string, () => Pane[]>} */
        const layouts = {
            side: () => row.expected?.key === row.actual?.key ? [pane('actual', 'Expected and actual')]
                : this.reel?.scenario.expected_frames === 0 ? [pane('actual', 'Actual')]
                : [pane('expected', 'Expected'), pane('actual', 'Actual')],
            slider: () => [{captions: ['Expected', 'Actual'], picture: expected, wiped: actual}],
            blink: () => [this.blinked ? pane('actual', 'Actual') : pane('expected', 'Expected')],
            difference: () => [{captions: ['Difference'], picture: difference?.picture, derived: true}],
        };
        for (const button of byId('views').querySelectorAll('button')) {
            button.disabled = !difference;
            button.setAttribute('aria-pressed', String(!!difference && button.dataset.view === view));
        }
        byId('zoom-find').toggleAttribute('disabled', !difference?.box);
        fill(byId('difference'), difference ? describeDifference(difference) : '');
        this.stage.show(layouts[view](), [expected ?? [], actual ?? []].flat(), this.boxed ? difference?.box : undefined);
    }

    showPixel() {
        const {stage, shown} = this, {path, options = ''} = this.reel?.scenario ?? {};
        fill(byId('zoom-fit'), stage.aim ? `${100 * stage.aim.zoom}%` : 'Fit');
        const point = stage.hovered ?? stage.chosen ?? shown?.difference?.first;
        if (!point || !shown?.expected && !shown?.actual) {
            const hint = shown?.expected || shown?.actual ? 'Point at a pixel for its value; click to keep it.' : '';
            return fill(byId('pixel'), make('span', {className: 'faint'}, hint));
        }
        const value = (/** @type {string} */ name, /** @type {Picture | undefined} */ picture) => {
            if (!picture) return '';
            const color = pixelColor(picture.pixels, point), swatch = make('i', {className: 'swatch'});
            swatch.style.background = color;
            return make('span', {}, name, swatch, color || 'no pixel');
        };
        const frame = shown.row.actual;
        const why = path && frame ? `gnista why ${shellQuote(path)} ${frame.name} ${point.x} ${point.y}${options}` : '';
        fill(byId('pixel'), make('b', {}, `${point.x},${point.y}`), value('expected', shown.expected),
             value('actual', shown.actual), make('code', {className: 'faint'}, why));
    }
}
