// The timeline: lanes of frames, pictures, keys and other events, under a cursor that can be dragged.
// It shows a stretch of the run, which zooms.
'use strict';

const KEY_LANE_LIMIT = 5;
const AXIS_LABELS = 5;
const NARROWEST_PLACES = 12;
/** A lane's labels are at least this far apart, as a part of its width. */
const LABEL_SPACING = 0.13;

/** @typedef {Stretch & {tone: string, title: string}} Span */
/** @typedef {{name: string, spans: Span[], labelled?: boolean}} Lane */

/**
 * Past the limit, keys share a lane.
 * @param {Timeline} timeline
 * @returns {Lane[]}
 */
function keyLanes({holds}) {
    /** @type {Map<string, Lane>} */
    const lanes = new Map();
    for (const {key, place, length, isTap} of holds) {
        const name = lanes.has(`${key} held`) || lanes.size < KEY_LANE_LIMIT ? `${key} held` : 'other keys';
        const lane = lanes.get(name) ?? {name, spans: []};
        lane.spans.push({place, length, tone: 'key', title: `${key} ${isTap ? 'tapped' : 'held'}`});
        lanes.set(name, lane);
    }
    return [...lanes.values()];
}

/**
 * @param {Timeline} timeline
 * @param {...string} kinds The first words of actions.
 * @returns {Span[]}
 */
function eventSpans(timeline, ...kinds) {
    return timeline.events
        .map(({place, action}) => ({place, length: 0, tone: action.split(' ')[0], title: action}))
        .filter(span => kinds.includes(span.tone));
}

/**
 * Stretches of rows that no finding covers, by their kind; and over them, the findings.
 * @param {Scenario} scenario
 * @param {Timeline} timeline
 */
function frameSpans(scenario, timeline) {
    /** @type {Span[]} */
    const spans = [];
    for (const row of timeline.rows) {
        const tone = ['tolerated', 'unreached', 'unchecked'].includes(row.kind) ? row.kind : 'same';
        const last = spans.at(-1);
        if (last?.tone === tone) continue;
        if (last) last.length = row.place - last.place;
        spans.push({place: row.place, length: timeline.length - row.place, tone, title: tone});
    }
    return spans.concat(timeline.ranges.map(({place, length, kind}, i) =>
        ({place, length, tone: kind, title: scenario.findings[i]?.text ?? 'more findings'})));
}

/** @param {Timeline} timeline */
function pictureSpans({rows}) {
    /** @type {Span[]} */
    const spans = [];
    for (const {place} of rows.filter(isPictured)) {
        const last = spans.at(-1);
        if (last && last.place + last.length === place) last.length++;
        else spans.push({place, length: 1, tone: 'picture', title: 'pictures'});
    }
    return spans;
}

/**
 * @param {number} fraction
 * @param {string} text
 */
function laneLabel(fraction, text) {
    const label = make('b', {}, text);
    if (fraction < 1 - LABEL_SPACING) label.style.left = `${100 * fraction}%`;
    else label.style.right = `${100 * (1 - fraction)}%`;
    return label;
}

/**
 * @param {Lane} lane
 * @param {Stretch} showing
 */
function makeLane({name, spans, labelled}, showing) {
    const track = make('div', {className: 'track'});
    let free = 0;
    for (const span of spans) {
        const at = (span.place - showing.place) / showing.length, width = span.length / showing.length;
        if (at >= 1 || at < 0 && at + width <= 0) continue;
        const bar = make('i', {className: span.tone, title: visible(span.title)});
        bar.style.left = `min(${100 * Math.max(at, 0)}%, 100% - 3px)`;
        bar.style.width = `${100 * Math.min(width + Math.min(at, 0), 1)}%`;
        track.append(bar);
        if (!labelled || at < free) continue;
        track.append(laneLabel(at, span.title.replace(/^(mark|resize|text) /, '')));
        free = at + 2 * LABEL_SPACING < 1 ? at + LABEL_SPACING : 1;
    }
    return make('div', {className: 'lane'}, make('span', {}, name), track);
}

/**
 * @param {Row[]} rows
 * @param {Stretch} showing
 */
function makeAxis(rows, showing) {
    const {place, length} = showing;
    const named = new Set(Array.from({length: AXIS_LABELS},
        (_, i) => nearestRow(rows, place + i * (length - 1) / (AXIS_LABELS - 1))));
    const labels = [...named].filter(row => covers(showing, row.place)).map(row => laneLabel(
        (row.place - place + (row.place + 1 === place + length ? 1 : 0)) / length, frameOf(row).name));
    return make('div', {className: 'lane axis'}, make('span', {}), make('div', {className: 'track'}, ...labels));
}

class TimelineView {
    element = byId('timeline');
    cursor = make('i', {});
    reach = make('div', {className: 'cursor'}, this.cursor);
    place = 0;

    /**
     * @param {Scenario} scenario
     * @param {Timeline} timeline
     * @param {(row: Row) => void} onScrub
     */
    constructor(scenario, timeline, onScrub) {
        this.timeline = timeline;
        /** @type {Stretch} */
        this.showing = {place: 0, length: timeline.length};
        /** @type {Lane[]} */
        this.lanes = [
            {name: 'frames', spans: frameSpans(scenario, timeline)},
            {name: 'pictures', spans: pictureSpans(timeline)},
            ...keyLanes(timeline),
            {name: 'text', spans: eventSpans(timeline, 'text'), labelled: true},
            {name: 'mouse', spans: eventSpans(timeline, 'mouse', 'wheel')},
            {name: 'gaps', spans: eventSpans(timeline, 'gap', 'load'), labelled: true},
            {name: 'resizes', spans: eventSpans(timeline, 'resize'), labelled: true},
            {name: 'marks', spans: eventSpans(timeline, 'mark'), labelled: true},
        ].filter(lane => lane.spans.length > 0);
        const {element} = this;
        element.onpointerdown = element.onpointermove = event => {
            if (event.type === 'pointerdown') element.setPointerCapture(event.pointerId);
            else if (!element.hasPointerCapture(event.pointerId)) return;
            onScrub(nearestRow(timeline.rows, this.placeAt(event)));
        };
        element.onwheel = event => {
            if (!event.ctrlKey && !event.metaKey) return;
            event.preventDefault();
            this.zoomBy(2 ** (-clamp(event.deltaY, -100, 100) / 100), this.placeAt(event));
        };
        element.setAttribute('aria-valuemax', String(timeline.length - 1));
        this.show(this.showing);
    }

    get isZoomed() {
        return this.showing.length < this.timeline.length;
    }

    /** @param {MouseEvent} event */
    placeAt(event) {
        const {left, width} = this.reach.getBoundingClientRect(), {place, length} = this.showing;
        return place + clamp((event.x - left) / width * length - 0.5, 0, length - 1);
    }

    /** @param {Stretch} wanted */
    show(wanted) {
        const whole = this.timeline.length;
        const length = Math.min(Math.max(Math.round(wanted.length), NARROWEST_PLACES), whole);
        this.showing = {place: clamp(Math.round(wanted.place), 0, whole - length), length};
        fill(this.element, ...this.lanes.map(lane => makeLane(lane, this.showing)),
             makeAxis(this.timeline.rows, this.showing), this.reach);
        fill(byId('time-fit'), this.isZoomed ? counted(length, 'frame') : 'Whole run');
        this.placeCursor();
    }

    /**
     * @param {number} factor
     * @param {number} anchor The place that stays where it is.
     */
    zoomBy(factor, anchor = this.place) {
        const length = Math.max(this.showing.length / factor, NARROWEST_PLACES);
        this.show({place: anchor - (anchor - this.showing.place) * length / this.showing.length, length});
    }

    placeCursor() {
        this.cursor.hidden = !covers(this.showing, this.place);
        this.cursor.style.left = `${100 * (this.place - this.showing.place + 0.5) / this.showing.length}%`;
    }

    /**
     * Puts the cursor on a row, and brings that into view.
     * @param {Row} row
     */
    moveTo(row) {
        const {length} = this.showing;
        this.place = row.place;
        if (covers(this.showing, row.place)) this.placeCursor();
        else this.show({place: row.place - length / 2, length});
        this.element.setAttribute('aria-valuenow', String(row.place));
        this.element.setAttribute('aria-valuetext', `frame ${frameOf(row).name}, ${row.kind}`);
    }
}
