// The list of results: its order, its groups and its filter.
'use strict';

const PASS_HEADINGS = new Map([['known-failure', 'Known to fail'], ['skipped', 'Skipped'], ['ok', 'Passing']]);

/** @typedef {{heading: string, isSource: boolean, members: Scenario[]}} Group */

/**
 * The most pixels that differ in any frame that was compared.
 * @param {Scenario} scenario
 */
function pixelsOf({differences}) {
    return Math.max(0, ...differences.map(({pixels}) => pixels));
}

/**
 * How large a change is, in a few words; or "".
 * @param {Scenario} scenario
 */
function describeSize(scenario) {
    const pixels = pixelsOf(scenario), frames = scenario.differing_frames ?? 0;
    const parts = pixels > 0 ? [`${pixels.toLocaleString('en')} px`] : [];
    if (scenario.still) return parts[0] ?? {extra: 'new', dropped: 'missing'}[scenario.findings[0]?.kind] ?? '';
    return [...parts, ...frames > 0 ? [counted(frames, 'frame')] : []].join(' · ');
}

/** @param {Scenario} scenario */
function sourceOf({source}) {
    return source ? `${source.file}:${source.line}` : '';
}

/** @param {Scenario} scenario */
function firstLineOf(scenario) {
    return scenario.text.split('\n', 1)[0];
}

/**
 * Whether the verdict leads with the frames, as it does not after a crash or a broken rule.
 * @param {Scenario} scenario
 */
function isAboutFrames(scenario) {
    const {result, still, findings: [first]} = scenario;
    return result === 'different' && first !== undefined && (still !== undefined || first.text === firstLineOf(scenario));
}

/** @type {Record<string, (a: Scenario, b: Scenario) => number>} Ties keep the order of the check. */
const ORDERS = {
    pixels: (a, b) => b.status - a.status || pixelsOf(b) - pixelsOf(a) || ORDERS.frames(a, b),
    frames: (a, b) => b.status - a.status || (b.differing_frames ?? 0) - (a.differing_frames ?? 0),
    smallest: (a, b) => ORDERS.pixels(b, a),
    name: () => 0,
};

/**
 * Failures come first, and a source line stands where its first failure would.
 * @param {string} order
 */
function groupResults(order) {
    /** @type {Map<string, Group>} */
    const groups = new Map();
    const failures = results.scenarios.filter(({status}) => status > 0).sort(ORDERS[order]);
    const other = failures.some(sourceOf) ? 'No known line' : 'Failing';
    for (const scenario of failures) {
        const heading = sourceOf(scenario) || other;
        const group = groups.get(heading) ?? {heading, isSource: heading !== other, members: []};
        group.members.push(scenario);
        groups.set(heading, group);
    }
    return [...groups.values(), ...[...PASS_HEADINGS].map(([result, heading]) =>
        ({heading, isSource: false, members: results.scenarios.filter(scenario => scenario.result === result)}))];
}

class List {
    filter = /** @type {HTMLInputElement} */ (byId('filter'));
    order = /** @type {HTMLSelectElement} */ (byId('order'));
    /** @type {Map<Scenario, HTMLElement>} */
    rows = new Map();
    /** @type {Scenario[]} Those that the filter lets through, from the top. */
    showing = [];
    /** @type {Scenario | undefined} */
    current;

    /**
     * @param {Ticks} ticks
     * @param {() => void} onChange Told when the order or the filter has changed.
     */
    constructor(ticks, onChange) {
        this.ticks = ticks;
        for (const scenario of results.scenarios) this.rows.set(scenario, this.makeRow(scenario));
        this.filter.oninput = this.order.oninput = () => {
            this.arrange();
            onChange();
        };
        this.arrange();
    }

    /** @param {Scenario} scenario */
    makeRow(scenario) {
        const {name, finding_count: count} = scenario;
        const cause = isAboutFrames(scenario) && (count > 1 || pixelsOf(scenario) > 0) ? counted(count, 'finding') : firstLineOf(scenario);
        const note = [describeSize(scenario), scenario.still && isAboutFrames(scenario) ? '' : cause].filter(Boolean).join(' · ');
        return make('div', {className: `row ${scenario.result}`},
            scenario.accept ? this.ticks.makeBox([scenario], `Accept ${name}`) : make('i', {}),
            make('a', {href: addressOf(scenario), title: visible(`${name}\n${note}`)},
                 make('span', {}, name), make('small', {}, note)));
    }

    arrange() {
        const words = this.filter.value.toLowerCase().split(' ').filter(Boolean);
        const matches = (/** @type {Scenario} */ scenario) => {
            const {name, result, text, findings} = scenario;
            const all = [name, result, sourceOf(scenario), text, ...findings.map(({kind}) => kind)].join(' ').toLowerCase();
            return words.every(word => all.includes(word));
        };
        const groups = groupResults(this.order.value)
            .map(group => ({...group, members: words.length ? group.members.filter(matches) : group.members}))
            .filter(({members}) => members.length > 0);
        this.showing = groups.flatMap(({members}) => members);
        const content = document.createDocumentFragment();
        for (const {heading, isSource, members} of groups) {
            const open = members.filter(({accept}) => accept);
            content.append(make('h3', {className: isSource ? 'source' : '', title: visible(heading)},
                open.length ? this.ticks.makeBox(open, `Accept all under ${heading}`) : make('i', {}),
                make('b', {}, make('bdi', {}, heading)), make('small', {}, members.length.toLocaleString('en'))));
            for (const scenario of members) content.append(this.rows.get(scenario) ?? '');
        }
        fill(byId('scenarios'), groups.length ? content : make('p', {className: 'faint'}, 'Nothing matches.'));
        this.ticks.refresh();
    }

    /** @param {Scenario | undefined} scenario */
    setCurrent(scenario) {
        if (this.current) this.rows.get(this.current)?.removeAttribute('aria-current');
        this.current = scenario;
        const row = scenario && this.rows.get(scenario);
        row?.setAttribute('aria-current', 'true');
        row?.scrollIntoView({block: 'nearest'});
    }

    /** @param {number} direction 1 or -1. */
    neighbour(direction) {
        const at = this.current ? this.showing.indexOf(this.current) : -1;
        return /** @type {Scenario | undefined} */ (this.showing[at < 0 ? 0 : at + direction]);
    }
}
