// The changes that the reader has ticked, and the command that accepts just those.
'use strict';

const DEFAULT_OUT = 'gnista-out';

/** The folder that this page lies in, which is where the check left its frames, or a copy of that. */
function ownFolder() {
    if (location.protocol !== 'file:') return DEFAULT_OUT;
    return decodePercents(location.pathname).replace(/\/[^/]*$/, '') || '/';
}

/**
 * A scenario stands for its stills where all its failures are ticked, which keeps the command short.
 * @param {Scenario[]} ticked
 */
function operandsFor(ticked) {
    const chosen = new Set(ticked);
    const partial = new Set(results.scenarios.filter(one => one.status > 0 && !chosen.has(one)).map(({path}) => path));
    return [...new Set(ticked.map(({accept, path, still}) => still && path && !partial.has(path) ? path : accept ?? ''))];
}

/**
 * There is more than one command only if the checks had different goldens or variants.
 * @param {Scenario[]} ticked
 * @param {string} folder With "", the scenarios are replayed.
 */
function acceptCommand(ticked, folder) {
    /** @type {Map<string, Scenario[]>} */
    const byOptions = new Map();
    for (const scenario of ticked) {
        const {golden, variant, options = ''} = scenario;
        const option = (/** @type {string} */ name, /** @type {string | null | undefined} */ value) =>
            value ? ` ${name} ${shellQuote(value)}` : '';
        const key = (folder ? option('--from', folder) : options) + option('--golden', golden) + option('--variant', variant);
        if (!byOptions.get(key)?.push(scenario)) byOptions.set(key, [scenario]);
    }
    return [...byOptions].map(([options, members]) => {
        const operands = operandsFor(members);
        const fence = operands.some(operand => operand.startsWith('-')) ? ' --' : '';
        return `gnista accept${options}${fence} ${operands.map(shellQuote).join(' ')}`;
    }).join(' && ');
}

class Ticks {
    /** @type {Set<Scenario>} */
    ticked = new Set();
    /** @type {WeakMap<Element, Scenario[]>} What each box stands for. */
    boxes = new WeakMap();
    folder = /** @type {HTMLInputElement} */ (byId('folder'));

    constructor() {
        this.folder.value = ownFolder();
        this.folder.oninput = () => this.refresh();
        byId('untick').onclick = () => this.toggle([...this.ticked]);
    }

    /**
     * @param {Scenario[]} scenarios
     * @param {string} label
     */
    makeBox(scenarios, label) {
        const box = make('input', {type: 'checkbox', ariaLabel: label, onchange: () => this.toggle(scenarios)});
        this.boxes.set(box, scenarios);
        this.update(box);
        return box;
    }

    /**
     * Ticks those that can be accepted; or, if they all are ticked, unticks them.
     * @param {Scenario[]} scenarios
     */
    toggle(scenarios) {
        const open = scenarios.filter(({accept}) => accept), all = open.every(one => this.ticked.has(one));
        for (const scenario of open) this.ticked[all ? 'delete' : 'add'](scenario);
        this.refresh();
    }

    /** @param {HTMLInputElement} box */
    update(box) {
        const scenarios = this.boxes.get(box) ?? [], count = scenarios.filter(one => this.ticked.has(one)).length;
        box.checked = count > 0 && count === scenarios.length;
        box.indeterminate = count > 0 && count < scenarios.length;
    }

    refresh() {
        for (const box of document.querySelectorAll('input')) if (this.boxes.has(box)) this.update(box);
        const ticked = results.scenarios.filter(scenario => this.ticked.has(scenario));
        byId('accept').hidden = ticked.length === 0;
        fill(byId('ticked'), `${ticked.length.toLocaleString('en')} ticked`);
        fill(byId('command'), acceptCommand(ticked, this.folder.value));
        fill(byId('copy'), 'Copy');
    }

    async copy() {
        if (this.ticked.size === 0) return;
        const ticked = results.scenarios.filter(scenario => this.ticked.has(scenario));
        try {
            await navigator.clipboard.writeText(acceptCommand(ticked, this.folder.value));
            fill(byId('copy'), 'Copied');
        } catch {
            getSelection()?.selectAllChildren(byId('command'));
            fill(byId('copy'), 'Press Ctrl+C');
        }
    }
}
