// What gnista wrote into the page. A timeline is parsed only when it is shown.
'use strict';

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {{place: number, length: number}} Stretch */
/** @typedef {{channel: number, edges: boolean, ignored: Rect[]}} Tolerance */

/**
 * One of results.json's scenarios.
 * @typedef {object} Scenario
 * @property {number} index Its place among them, by which its timeline and footage are found.
 * @property {string} name
 * @property {string | null} path
 * @property {string} [still] Its picture's path, if it is a still.
 * @property {number} status
 * @property {'ok' | 'different' | 'error' | 'crashed' | 'known-failure' | 'skipped'} result
 * @property {string | null} [variant]
 * @property {string} [options] Those that replay it, each after a space.
 * @property {number} frames
 * @property {number} expected_frames
 * @property {Tolerance} tolerance
 * @property {string} text
 * @property {{kind: string, text: string}[]} findings
 * @property {number} finding_count
 * @property {{frame: string, pixels: number, box: Rect}[]} differences
 * @property {number} [differing_frames]
 * @property {{file: string, line: number}} [source]
 * @property {string | null} [accept] What selects it for `gnista accept`, if it can be accepted.
 * @property {string | null} [golden]
 */

/**
 * A manifest's line. `key` is the id of its picture, which the page may lack.
 * @typedef {{name: string, tick: string, size: string, hash: string, mark: string, key: string}} Frame
 */

/**
 * The frames that stand in one place. `kind` is a finding's, or same, tolerated, unreached or
 * unchecked.
 * @typedef {{place: number, kind: string, actual?: Frame, expected?: Frame}} Row
 */

/**
 * @typedef {object} Timeline
 * @property {number} length The count of places. A long run has rows for only some of them.
 * @property {Row[]} rows
 * @property {(Stretch & {kind: string})[]} ranges One for each finding.
 * @property {{place: number, action: string}[]} events
 * @property {Hold[]} holds
 * @property {boolean} hasClock
 * @property {number} eventCount With those that were left out.
 * @property {string} log
 * @property {boolean} logCut
 */

/** A program with no clock plays at 25 frames a second. */
const CLOCKLESS_TICKS = 4;

/** @typedef {{index: number, count: number, variant: string | null}} Shard */

/**
 * @type {{passed: number, failed: number, known_failures: number, skipped: number, shards: Shard[],
 *         scenarios: Scenario[]}}
 */
const results = JSON.parse(byId('results').textContent ?? '');
results.scenarios.forEach((scenario, index) => scenario.index = index);

/**
 * @param {Stretch} stretch
 * @param {number} place
 */
function covers(stretch, place) {
    return place >= stretch.place && place < stretch.place + stretch.length;
}

/**
 * @param {string} line
 * @returns {Frame | undefined}
 */
function parseFrame(line) {
    const [name, tick, size, hash, mark = ''] = line.split(' ');
    return line ? {name, tick, size, hash, mark, key: `${size}-${hash}`} : undefined;
}

/**
 * @param {string | undefined} finding The kind of the finding that a row is part of.
 * @param {Frame | undefined} actual
 * @param {Frame | undefined} expected
 */
function rowKind(finding, actual, expected) {
    if (!actual) return finding ? 'dropped' : 'unreached';
    if (!expected) return finding ? 'extra' : 'unchecked';
    const same = actual.key === expected.key;
    if (finding === 'more') return !same ? 'changed' : actual.tick === expected.tick ? 'same' : 'timing';
    return finding ?? (same ? 'same' : 'tolerated');
}

/**
 * @param {Scenario} scenario
 * @returns {Timeline | undefined} None if it was past the page's budget.
 */
function readTimeline(scenario) {
    const text = document.getElementById(`timeline-${scenario.index}`)?.textContent;
    if (!text) return undefined;
    /**
     * @type {{length: number, rows: [number, string, string?][], ranges: [number, number, string][],
     *         events: [number, string][], event_count: number, log: string, log_cut: boolean}}
     */
    const raw = JSON.parse(text);
    const ranges = raw.ranges.map(([place, length, kind]) => ({place, length, kind}));
    const lines = new Map(raw.rows.map(line => [line[0], line]));
    for (const script of document.getElementsByClassName(`shot-${scenario.index}`)) {
        const shot = JSON.parse(script.textContent ?? '');
        for (const line of shot.rows) lines.set(line[0], line);
        addPatches(shot.patches);
    }
    const rows = [...lines.values()].sort((a, b) => a[0] - b[0]).map(([place, actualLine, expectedLine = actualLine]) => {
        const actual = parseFrame(actualLine), expected = parseFrame(expectedLine);
        const range = ranges.find(r => covers(r, place));
        return {place, actual, expected, kind: rowKind(range?.kind, actual, expected)};
    });
    const events = raw.events.map(([place, action]) => ({place, action}));
    const hasClock = rows.some(row => frameOf(row).tick !== frameOf(rows[0]).tick);
    return {length: raw.length, rows, ranges, events, holds: findHolds(events, raw.length), hasClock,
            eventCount: raw.event_count, log: raw.log, logCut: raw.log_cut};
}

/**
 * The frame by which a row is known.
 * @param {Row} row
 */
function frameOf(row) {
    return /** @type {Frame} */ (row.actual ?? row.expected);
}

/**
 * The time from one row to the next, by the rule of capture/check/footage.c.
 * @param {Timeline} timeline
 * @param {Row} before
 * @param {Row} row
 */
function ticksBetween({hasClock}, before, row) {
    const side = row.actual && before.actual ? 'actual' : 'expected', from = before[side], to = row[side];
    return hasClock && from && to ? Number(to.tick) - Number(from.tick) : CLOCKLESS_TICKS;
}

/**
 * Undefined if there are no rows.
 * @param {Row[]} rows
 * @param {number} wanted
 * @param {(row: Row) => number} measure
 */
function nearestRow(rows, wanted, measure = row => row.place) {
    return rows.reduce((best, row) => Math.abs(measure(row) - wanted) < Math.abs(measure(best) - wanted) ? row : best, rows[0]);
}

/**
 * The index of the finding that a row is in, or else of the nearest; -1 if there is none. The second
 * that leads up to a finding belongs to it.
 * @param {Timeline} timeline
 * @param {Row} row
 */
function findingNear({ranges, rows}, row) {
    const next = ranges.findIndex(({place, length}) => place + length > row.place);
    if (next <= 0) return next < 0 ? ranges.length - 1 : 0;
    const start = frameOf(nearestRow(rows, ranges[next].place)), last = ranges[next - 1];
    const leadsUp = Number(start.tick) - Number(frameOf(row).tick) <= LEAD_TICKS + CLOCKLESS_TICKS;
    return leadsUp || ranges[next].place - row.place < row.place - last.place - last.length ? next : next - 1;
}
