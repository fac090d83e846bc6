// Which keys are held when. An arrow is written as its symbol, since "key up" reads like a release.
'use strict';

/** @type {Record<string, string>} */
const KEY_SYMBOLS = {left: '←', right: '→', up: '↑', down: '↓'};
/** @type {Record<string, string>} */
const MOTION_WORDS = {down: 'pressed', up: 'released', tap: 'tapped'};

/** @typedef {{key: string, place: number, length: number, isTap: boolean}} Hold */

/**
 * Undefined unless the action is a key's.
 * @param {string} action
 */
function parseKeyAction(action) {
    const [kind, name, motion] = action.split(' ');
    return kind === 'key' ? {key: KEY_SYMBOLS[name] ?? name, motion} : undefined;
}

/** @param {string} action */
function describeAction(action) {
    const parsed = parseKeyAction(action);
    return parsed ? `${parsed.key} ${MOTION_WORDS[parsed.motion]}` : action;
}

/**
 * @param {{place: number, action: string}[]} events
 * @param {number} length The timeline's.
 */
function findHolds(events, length) {
    /** @type {Hold[]} */
    const holds = [];
    /** @type {Map<string, Hold>} */
    const held = new Map();
    for (const {place, action} of events) {
        const {key, motion} = parseKeyAction(action) ?? {};
        if (!key) continue;
        const open = held.get(key);
        if (open) open.length = Math.max(place - open.place, 1);
        held.delete(key);
        if (motion === 'up') continue;
        const hold = {key, place, length: motion === 'down' ? length - place : 1, isTap: motion === 'tap'};
        if (motion === 'down') held.set(key, hold);
        holds.push(hold);
    }
    return holds;
}

/**
 * @param {Timeline} timeline
 * @param {number} place
 */
function keysHeldAt({holds}, place) {
    return [...new Set(holds.filter(hold => !hold.isTap && covers(hold, place)).map(hold => hold.key))];
}
