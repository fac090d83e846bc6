// The viewer: which frame of a scenario is on the stage, in which view, and what is said about it.
'use strict';

const BLINK_MILLISECONDS = 450;
const STRIP_LIMIT = 40;

/** @type {Record<string, string>} */
const KIND_WORDS = {
    same: 'as expected', changed: 'differs', extra: 'extra', dropped: 'dropped', timing: 'at another tick',
    label: 'under another name', tolerated: 'within the tolerance', unreached: 'not reached',
    unchecked: 'no golden frame',
};

/** @typedef {{frame: Frame, picture?: Picture}} StandIn What one side still shows where it has no frame. */

/**
 * The row that tells most: the start of the first finding, unless only a later frame has both its
 * pictures; or else where the run ended.
 * @param {Scenario} scenario
 * @param {Timeline} timeline
 */
function openingRow({differences}, {rows, ranges}) {
    const start = rows.find(row => row.place === ranges[0]?.place);
    const isWhole = start && [start.expected, start.actual].every(frame => !frame || hasPicture(frame));
    const compared = differences.length > 0 ? rowNamed(rows, differences[0].frame) : undefined;
    return (isWhole ? start : compared ?? start) ?? rows.filter(row => hasPicture(row.actual)).at(-1) ?? rows[0];
}

/** @param {Difference} difference */
function describeDifference({count, overlooked, box, largest}) {
    const phrases = box ? [`${counted(count, 'pixel')} in ${box.width}×${box.height} at ${box.x},${box.y}`,
                           `off by up to ${largest}`] : [];
    if (overlooked > 0) phrases.push(`${counted(overlooked, 'pixel')} overlooked`);
    return phrases.join('; ');
}

class Viewer {
    /** @param {(row: Row, isOpening: boolean) => void} onMove */
    constructor(onMove) {
        this.onMove = onMove;
        this.stage = new Stage(() => this.showPixel());
        this.view = 'side';
        this.boxed = true;
        this.blinked = false;
        this.projector = new Projector(row => this.go(row));
        /** @type {{scenario: Scenario, timeline: Timeline, lanes: TimelineView} | undefined} */
        this.reel = undefined;
        /** @type {Row | undefined} */
        this.row = undefined;
        /** @type {{row: Row, expected?: Picture, actual?: Picture, standIn?: StandIn, difference?: Difference} | undefined} */
        this.shown = undefined;
        setInterval(() => {
            this.blinked = !this.blinked;
            if (this.view === 'blink' && this.shown?.difference) this.showPanes();
        }, BLINK_MILLISECONDS);
    }

    get rows() {
        return this.reel?.timeline.rows ?? [];
    }

    close() {
        this.projector.pause();
        this.reel = this.row = this.shown = this.stage.aim = this.stage.chosen = undefined;
        byId('viewer').removeAttribute('aria-busy');
    }

    /**
     * @param {Scenario} scenario
     * @param {Timeline | undefined} timeline
     * @param {Row} [row]
     */
    open(scenario, timeline, row) {
        byId('viewer').hidden = !timeline?.length;
        if (!timeline?.length) return;
        this.reel = {scenario, timeline, lanes: new TimelineView(scenario, timeline, row => this.seek(row))};
        this.showStrip();
        this.go(row ?? openingRow(scenario, timeline), true);
    }

    /** The ends of the run, its marks, and the start of each finding. */
    showStrip() {
        const starts = new Set(this.reel?.timeline.ranges.map(({place}) => place));
        const notable = this.rows.filter((row, i) => i === 0 || i + 1 === this.rows.length || frameOf(row).mark || starts.has(row.place));
        const pictured = notable.filter(row => pngOf(row.actual) ?? pngOf(row.expected));
        const step = Math.ceil(pictured.length / STRIP_LIMIT);
        fill(byId('strip'), ...pictured.filter((_, i) => i % step === 0).map(row =>
            make('button', {className: row.kind, value: String(row.place), onclick: () => this.seek(row)},
                 make('img', {src: pngOf(row.actual) ?? pngOf(row.expected), alt: 'frame', loading: 'lazy'}),
                 frameOf(row).mark || frameOf(row).name)));
    }

    /**
     * Goes to a row at the reader's wish, which ends any playing.
     * @param {Row | undefined} row
     */
    seek(row) {
        this.projector.pause();
        if (row && row !== this.row) this.go(row);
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

    /** @param {number} direction 1 or -1. */
    stepFinding(direction) {
        const starts = new Set(this.reel?.timeline.ranges.map(({place}) => place));
        this.seek(this.neighbour(direction, row => starts.has(row.place)));
    }

    /**
     * Where a frame was dropped or is extra, the other side goes on showing the one before.
     * @param {Row} row
     * @returns {Promise<StandIn | undefined>}
     */
    async findStandIn(row) {
        if (row.kind !== 'dropped' && row.kind !== 'extra') return undefined;
        const side = row.actual ? 'expected' : 'actual';
        const frame = this.neighbour(-1, other => other[side] !== undefined)?.[side];
        return frame && {frame, picture: await loadPicture(frame)};
    }

    /** @param {Row} row */
    async go(row, isOpening = false) {
        if (!this.reel) return;
        const {scenario, lanes} = this.reel;
        this.row = row;
        lanes.moveTo(row);
        this.showFrameLine(row);
        this.onMove(row, isOpening);
        for (const button of byId('strip').querySelectorAll('button'))
            button.setAttribute('aria-pressed', String(button.value === String(row.place)));
        byId('viewer').setAttribute('aria-busy', 'true');
        const [expected, actual, standIn] =
            await Promise.all([loadPicture(row.expected), loadPicture(row.actual), this.findStandIn(row)]);
        if (row !== this.row) return;
        const difference = expected && actual && compare(expected.pixels, actual.pixels, scenario.tolerance);
        this.shown = {row, expected, actual, standIn, difference};
        this.showPanes();
        byId('viewer').removeAttribute('aria-busy');
    }

    /**
     * The first row of a finding; with none, the last frame that the run reached.
     * @param {number} [index] By default, the finding at the cursor.
     */
    momentOf(index) {
        if (!this.reel || !this.row) return undefined;
        const {timeline} = this.reel, range = timeline.ranges[index ?? findingNear(timeline, this.row)];
        return range ? nearestRow(this.rows, range.place) : this.rows.filter(row => row.actual).at(-1);
    }

    /**
     * Plays a finding from a second before it. Where there is no such footage, plays what pictures
     * there are.
     * @param {number} [index]
     */
    watch(index) {
        const moment = this.momentOf(index);
        if (!this.reel || !moment) return;
        const {timeline, lanes} = this.reel, shot = shotAround(timeline, moment);
        if (index !== undefined && shot.length < 2) return this.seek(moment);
        const reel = shot.length > 1 ? shot : this.rows.filter(isPictured);
        if (shot.length > 1 && 4 * shot.length < lanes.showing.length) this.zoomTimeTo(shot);
        if (reel.length > 0) this.projector.play(timeline, reel);
    }

    /** Goes on from the cursor; but from a finding's start, or the end of the footage, watches it. */
    togglePlay() {
        if (this.projector.reel || !this.reel || !this.row) return this.projector.pause();
        const rest = unbrokenFrom(this.rows, this.rows.indexOf(this.row));
        if (rest.length < 2 || this.row === this.momentOf()) this.watch();
        else this.projector.play(this.reel.timeline, rest);
    }

    /** @param {Row[]} shot */
    zoomTimeTo(shot) {
        this.reel?.lanes.show({place: shot[0].place - 0.1 * shot.length, length: 1.2 * shot.length});
    }

    /** Between the whole run and the finding at the cursor. */
    toggleTimeZoom() {
        const moment = this.momentOf();
        if (!this.reel || !moment) return;
        const {timeline, lanes} = this.reel;
        if (lanes.isZoomed) lanes.show({place: 0, length: timeline.length});
        else this.zoomTimeTo(shotAround(timeline, moment));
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
        const timeline = this.reel?.timeline, held = timeline ? keysHeldAt(timeline, row.place) : [];
        const actions = timeline?.events.filter(event => event.place === row.place) ?? [];
        fill(byId('frame'), make('b', {}, `Frame ${told('name')}`), badge(row.kind, KIND_WORDS[row.kind]),
             make('span', {className: 'faint', title: frame.hash}, `tick ${told('tick')} · ${told('size')}`));
        byId('input').hidden = !timeline?.events.length;
        fill(byId('input'), held.length ? 'Holding' : 'No key held', ...held.map(key => make('kbd', {}, key)),
             make('span', {className: 'faint'}, actions.slice(0, 8).map(({action}) => describeAction(action)).join(', ')));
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
        } else if (side === 'expected' && path && row.kind !== 'same') {
            words.push(make('p', {}, 'The build that made the golden can draw it again: check with ',
                code('--baseline-auto'), ', ', code('--baseline-rev REV'), ' or ', code('--baseline PATH'), '.'));
        } else if (path) {
            words.push(make('p', {}, code(`gnista run ${shellQuote(path)} --png ${parseInt(frame.name)}${options}`),
                ' writes its picture.'));
        }
        const nearest = nearestRow(this.rows.filter(other => hasPicture(other[side])), row.place);
        if (nearest)
            words.push(make('button', {onclick: () => this.seek(nearest)}, `Go to frame ${frameOf(nearest).name}, which has one`));
        return words;
    }

    showPanes() {
        if (!this.shown) return;
        const {row, expected, actual, standIn, difference} = this.shown;
        const pane = (/** @type {'expected' | 'actual'} */ side, /** @type {string} */ caption) => {
            const picture = side === 'expected' ? expected : actual;
            if (!row[side] && standIn?.picture)
                return {captions: [`${caption}: no such frame; ${standIn.frame.name} stays on the screen`], picture: standIn.picture};
            return {captions: [caption], picture, words: picture ? undefined : this.excuse(row, side)};
        };
        // A failure keeps two panes where its frames agree, so that nothing jumps as it plays.
        const isPaired = row.expected?.key !== row.actual?.key || actual && this.reel?.scenario.findings.length;
        const canCompare = !!difference && !!isPaired, view = canCompare ? this.view : 'side';
        /** @type {Record<string, () => Pane[]>} */
        const layouts = {
            side: () => !isPaired ? [pane('actual', 'Expected and actual')]
                : this.reel?.scenario.expected_frames === 0 ? [pane('actual', 'Actual')]
                : [pane('expected', 'Expected'), pane('actual', 'Actual')],
            slider: () => [{captions: ['Expected', 'Actual'], picture: expected, wiped: actual}],
            blink: () => [this.blinked ? pane('actual', 'Actual') : pane('expected', 'Expected')],
            difference: () => [{captions: ['Difference'], picture: difference?.paint(), derived: true}],
        };
        for (const button of byId('views').querySelectorAll('button')) {
            button.disabled = !canCompare;
            button.setAttribute('aria-pressed', String(canCompare && button.dataset.view === view));
        }
        byId('zoom-find').toggleAttribute('disabled', !difference?.box);
        fill(byId('difference'), difference ? describeDifference(difference) : '');
        this.stage.show(layouts[view](), [expected ?? [], actual ?? [], standIn?.picture ?? []].flat(), this.boxed ? difference?.box : undefined);
    }

    showPixel() {
        const {stage, shown} = this, {path, still, options = ''} = this.reel?.scenario ?? {};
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
        const why = path && frame && !still ? `gnista why ${shellQuote(path)} ${frame.name} ${point.x} ${point.y}${options}` : '';
        fill(byId('pixel'), make('b', {}, `${point.x},${point.y}`), value('expected', shown.expected),
             value('actual', shown.actual), make('code', {className: 'faint'}, why));
    }
}
