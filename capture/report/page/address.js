// The address names what is showing: #NAME, #NAME@FRAME, or the grid. A step to another scenario is a
// step in the browser's history, and a step to another frame is not.
'use strict';

/** A name's own question mark would be encoded, as would its colon and its @. */
const GRID_ADDRESS = '#?stills';
/** Before the name of a frame that only the golden has. */
const EXPECTED_PREFIX = 'expected-';
const ADDRESS_MILLISECONDS = 150;

/** @type {Map<string, Scenario[]>} A merged report may have several of one name. */
const namesakes = new Map();
for (const scenario of results.scenarios) {
    if (!namesakes.get(scenario.name)?.push(scenario)) namesakes.set(scenario.name, [scenario]);
}

/**
 * @param {Scenario} scenario
 * @param {Row} [row]
 */
function addressOf(scenario, row) {
    const before = namesakes.get(scenario.name)?.indexOf(scenario);
    const frame = row ? `@${row.actual ? '' : EXPECTED_PREFIX}${frameOf(row).name}` : '';
    return `#${encodeURIComponent(scenario.name).replaceAll('%2F', '/')}${before ? `:${before + 1}` : ''}${frame}`;
}

/**
 * @param {string} address
 * @returns {{name: string, scenario?: Scenario, frameName?: string}}
 */
function parseAddress(address) {
    const [, encoded, nth = '1', frameName] = /^#?(.*?)(?::(\d+))?(?:@([^@]*))?$/s.exec(address) ?? [];
    const name = decodePercents(encoded);
    return {name, scenario: namesakes.get(name)?.[Number(nth) - 1], frameName};
}

/**
 * @param {Row[]} rows
 * @param {string} frameName As in an address.
 */
function rowNamed(rows, frameName) {
    return rows.find(row => row.actual?.name === frameName) ??
           rows.find(row => !row.actual && [frameName, frameName.replace(EXPECTED_PREFIX, '')].includes(frameOf(row).name));
}

/** Browsers limit how often the address may change, and playing or dragging would pass that. */
const addressBar = {
    timer: 0,
    /** @type {string | undefined} */
    pending: undefined,

    /** @param {string} address */
    replace(address) {
        const isResting = this.timer === 0;
        this.pending = address;
        if (isResting) this.flush();
    },

    flush() {
        const address = this.pending;
        this.forget();
        if (address === undefined) return;
        history.replaceState(null, '', address);
        this.timer = setTimeout(() => this.flush(), ADDRESS_MILLISECONDS);
    },

    forget() {
        clearTimeout(this.timer);
        this.timer = 0;
        this.pending = undefined;
    },

    /** @param {string} address */
    push(address) {
        this.flush();
        if (address !== location.hash) history.pushState(null, '', address);
    },
};
