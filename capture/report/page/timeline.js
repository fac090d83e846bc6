// The timeline: lanes of frames, pictures, keys and other events, under a cursor that can be dragged.
'use strict';

const KEY_LANE_LIMIT = 5;
const AXIS_LABELS = 5;
/** A lane's labels are at least this far apart, as a part of its width. */
const LABEL_SPACING = 0.13;

/** @typedef {{place: number, length: number, tone: string, title: string}} Span */

/**
 * For each key, when it is held. Past the limit, keys share a lane.
 * @param {Timeline} timeline
 */
function keyLanes(timeline) {
    /** @type {Map<string, Span[]>} */
    const lanes = new Map();
    /** @type {Map<string, Span>} */
    const held = new Map();
    for (const {place, action} of timeline.events) {
        const [kind, key, motion] = action.split(' ');
        if (kind !== 'key') continue;
        const open = held.get(key);
        if (open) open.length = Math.max(place - open.place, 1);
        held.delete(key);
        if (open && motion === 'up') continue;
        const span = {place, length: motion === 'down' ? timeline.length - place : 1, tone: 'key', title: action};
        if (motion === 'down') held.set(key, span);
        const name = lanes.has(`key ${key}`) || lanes.size < KEY_LANE_LIMIT ? `key ${key}` : 'other keys';
        lanes.set(name, [...lanes.get(name) ?? [], span]);
    }
    return lanes;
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
 * @param {string} name
 * @param {Span[]} spans
 * @param {number} length The timeline's.
 * @param {boolean} [labelled]
 */
function makeLane(name, spans, length, labelled) {
    const track = make('div', {className: 'track'});
    let free = 0;
    for (const span of spans) {
        const bar = make('i', {className: span.tone, title: visible(span.title)}), at = span.place / length;
        bar.style.left = `min(${100 * at}%, 100% - 3px)`;
        bar.style.width = `${100 * span.length / length}%`;
        track.append(bar);
        if (!labelled || at < free) continue;
        track.append(laneLabel(at, span.title.replace(/^(mark|resize|text) /, '')));
        free = at + 2 * LABEL_SPACING < 1 ? at + LABEL_SPACING : 1;
    }
    return make('div', {className: 'lane', hidden: spans.length === 0}, make('span', {}, name), track);
}

/** @param {Timeline} timeline */
function makeAxis(timeline) {
    const rows = new Set(Array.from({length: AXIS_LABELS},
        (_, i) => nearestRow(timeline.rows, i * (timeline.length - 1) / (AXIS_LABELS - 1))));
    const labels = [...rows].map(row => laneLabel(
        (row.place + (row.place + 1 === timeline.length ? 1 : 0)) / timeline.length, frameOf(row).name));
    return make('div', {className: 'lane axis'}, make('span', {}), make('div', {className: 'track'}, ...labels));
}

/**
 * Undefined if there are no rows.
 * @param {Row[]} rows
 * @param {number} place
 */
function nearestRow(rows, place) {
    return rows.reduce((best, row) =>
        Math.abs(row.place - place) < Math.abs(best.place - place) ? row : best, rows[0]);
}

/**
 * Draws the timeline, and returns a function that puts its cursor on a row.
 * @param {Scenario} scenario
 * @param {Timeline} timeline
 * @param {(row: Row) => void} onScrub
 */
function showTimeline(scenario, timeline, onScrub) {
    const element = byId('timeline'), {length} = timeline;
    const pictures = timeline.rows.filter(isPictured)
        .map(row => ({place: row.place, length: 1, tone: 'picture', title: `frame ${frameOf(row).name}`}));
    const cursor = make('i', {}), reach = make('div', {className: 'cursor'}, cursor);
    fill(element,
        makeLane('frames', frameSpans(scenario, timeline), length),
        makeLane('pictures', pictures, length),
        ...[...keyLanes(timeline)].map(([name, spans]) => makeLane(name, spans, length)),
        makeLane('text', eventSpans(timeline, 'text'), length, true),
        makeLane('mouse', eventSpans(timeline, 'mouse', 'wheel'), length),
        makeLane('gaps', eventSpans(timeline, 'gap', 'load'), length, true),
        makeLane('resizes', eventSpans(timeline, 'resize'), length, true),
        makeLane('marks', eventSpans(timeline, 'mark'), length, true),
        makeAxis(timeline), reach);
    element.onpointerdown = element.onpointermove = event => {
        if (event.type === 'pointerdown') element.setPointerCapture(event.pointerId);
        else if (!element.hasPointerCapture(event.pointerId)) return;
        const {left, width} = reach.getBoundingClientRect();
        onScrub(nearestRow(timeline.rows, (event.x - left) / width * length - 0.5));
    };
    element.setAttribute('aria-valuemax', String(length - 1));
    return (/** @type {Row} */ row) => {
        cursor.style.left = `${100 * (row.place + 0.5) / length}%`;
        element.setAttribute('aria-valuenow', String(row.place));
        element.setAttribute('aria-valuetext', `frame ${frameOf(row).name}, ${row.kind}`);
    };
}
