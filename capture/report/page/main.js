// The list of scenarios, the address (#NAME@FRAME), and the keys.
'use strict';

/** @param {Scenario} scenario */
function rankOf({status, result}) {
    return status > 0 ? 0 : 1 + ['known-failure', 'skipped', 'ok'].indexOf(result);
}

/** Failures first, each kind in the order of the check. */
const listed = [...results.scenarios].sort((a, b) => rankOf(a) - rankOf(b));

/** @type {Map<Scenario, number>} How many before it have its name, as in a merged report. */
const namesakes = new Map();
/** @type {Map<string, number>} */
const nameCounts = new Map();
for (const scenario of listed) {
    const before = nameCounts.get(scenario.name) ?? 0;
    namesakes.set(scenario, before);
    nameCounts.set(scenario.name, before + 1);
}
/** @type {Map<Scenario, HTMLAnchorElement>} */
const links = new Map();
const help = /** @type {HTMLDialogElement} */ (byId('help'));
const filter = /** @type {HTMLInputElement} */ (byId('filter'));
const soundPanel = new SoundPanel(byId('sound'));
let current = listed[0];
let addressTimer = 0;

/** @param {Scenario} scenario */
function addressOf(scenario) {
    const before = namesakes.get(scenario);
    return `#${encodeURIComponent(scenario.name).replaceAll('%2F', '/')}${before ? `:${before + 1}` : ''}`;
}

/** @param {Scenario} scenario */
function headlineOf(scenario) {
    return scenario.text.split('\n', 1)[0];
}

/**
 * Browsers limit how often the address may change, and a drag would pass that.
 * @param {string} address
 */
function setAddressSoon(address) {
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, '', address), 200);
}

const viewer = new Viewer(row => setAddressSoon(`${addressOf(current)}@${frameOf(row).name}`));

/** @param {Timeline | undefined} timeline */
function describeOmissions(timeline) {
    if (!timeline)
        return 'The page had no room left for this timeline. Check this scenario alone to see it.';
    const parts = [];
    if (timeline.rows.length < timeline.length)
        parts.push(`${timeline.rows.length.toLocaleString('en')} of ${counted(timeline.length, 'frame')}`);
    if (timeline.events.length < timeline.eventCount)
        parts.push(`${timeline.events.length.toLocaleString('en')} of ${counted(timeline.eventCount, 'event')}`);
    return parts.length ? `A long run: every frame was checked, and the timeline holds ${parts.join(' and ')}.` : '';
}

/**
 * @param {Scenario} scenario
 * @param {string} [frameName]
 */
function showScenario(scenario, frameName) {
    links.get(current)?.removeAttribute('aria-current');
    current = scenario;
    links.get(current)?.setAttribute('aria-current', 'true');
    links.get(current)?.scrollIntoView({block: 'nearest'});

    const timeline = readTimeline(scenario);
    fill(byId('result'), badge(scenario.result, scenario.result.replace('-', ' ')));
    fill(byId('name'), scenario.name);
    fill(byId('facts'), [counted(scenario.frames, 'frame'), scenario.path ?? [],
                         scenario.variant ? `variant ${scenario.variant}` : []].flat().join(' · '));
    fill(byId('headline'), headlineOf(scenario));
    // A still that has its golden's very bytes has no timeline, and nothing to show.
    fill(byId('omitted'), scenario.still && scenario.status === 0 ? '' : describeOmissions(timeline));
    fill(byId('text'), ...scenario.text.split('\n').map(line => make('div', {}, line)));
    byId('verdict').hidden = !scenario.text;
    // Where the frames are not the story, as after a crash, the words come first.
    byId('detail').classList.toggle('wordy', scenario.result !== 'different' || scenario.findings.length === 0);
    byId('findings').hidden = !timeline || scenario.findings.length < 2;
    fill(byId('findings'), ...scenario.findings.map(({kind, text}, i) => make('button', {
        className: kind,
        onclick: () => viewer.seek(timeline && nearestRow(timeline.rows, timeline.ranges[i].place)),
    }, text)));
    const [title, log] = byId('log').children;
    byId('log').hidden = !timeline?.log;
    fill(title, timeline?.logCut ? 'The end of the log' : 'Log');
    fill(log, timeline?.log ?? '');
    soundPanel.open(scenario.name);
    viewer.open(scenario, timeline, frameName);
}

function followAddress() {
    clearTimeout(addressTimer);
    const [address, frameName] = location.hash.split('@');
    const scenario = listed.find(other => addressOf(other) === address) ?? listed[0];
    if (scenario) showScenario(scenario, frameName);
}

/** @param {number} direction 1 or -1, or 0 for the first that the filter lets through. */
function stepScenario(direction) {
    const showing = listed.filter(scenario => !links.get(scenario)?.hidden);
    const next = showing[direction === 0 ? 0 : showing.indexOf(current) + direction];
    if (!next) return;
    showScenario(next);
    setAddressSoon(addressOf(next));
}

/** @param {number} direction 1 or -1. */
function stepFinding(direction) {
    const ranges = viewer.reel?.timeline.ranges ?? [];
    viewer.seek(viewer.neighbour(direction, row => ranges.some(range => range.place === row.place)));
}

/** One shard is named; of several, those of each check are counted. */
function describeShards() {
    const {shards} = results;
    if (shards.length === 1) return [`shard ${shards[0].index} of ${shards[0].count}`];
    const checks = shards.map(({count, variant}) => `${count} shards${variant ? ` of ${variant}` : ''}`);
    return [...new Set(checks)].map(check => `${checks.filter(other => other === check).length} of ${check}`);
}

function showList() {
    for (const scenario of listed) {
        links.set(scenario, make('a', {href: addressOf(scenario), className: scenario.result, title: visible(scenario.name)},
            make('span', {}, scenario.name), make('small', {}, headlineOf(scenario))));
    }
    for (const link of links.values()) byId('scenarios').append(link);
    const {passed, failed, known_failures: known, skipped} = results;
    const frames = listed.reduce((sum, scenario) => sum + scenario.frames, 0);
    document.title = `gnista: ${failed ? `${failed} failing, ` : ''}${passed} ok`;
    fill(byId('summary'), failed ? badge('different', `${failed} failing`) : '',
         passed ? badge('ok', `${passed === listed.length ? 'all ' : ''}${passed} ok`) : '',
         known ? badge('known-failure', `${known} known to fail`) : '',
         skipped ? badge('skipped', `${skipped} skipped`) : '',
         ...describeShards().map(text => badge('picture', text)),
         make('span', {className: 'faint'}, counted(frames, 'frame')));
}

/** @param {boolean} dark */
function setTheme(dark) {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
}

/** @type {Record<string, () => void>} By key; the buttons do the same. */
const commands = {
    'j': () => stepScenario(1),
    'k': () => stepScenario(-1),
    '/': () => filter.focus(),
    'ArrowLeft': () => viewer.seek(viewer.neighbour(-1)),
    'ArrowRight': () => viewer.seek(viewer.neighbour(1)),
    'Home': () => viewer.seek(viewer.rows[0]),
    'End': () => viewer.seek(viewer.rows.at(-1)),
    ',': () => viewer.seek(viewer.neighbour(-1, isPictured)),
    '.': () => viewer.seek(viewer.neighbour(1, isPictured)),
    'p': () => stepFinding(-1),
    'n': () => stepFinding(1),
    ' ': () => viewer.togglePlay(),
    '1': () => viewer.setView('side'),
    '2': () => viewer.setView('slider'),
    '3': () => viewer.setView('blink'),
    '4': () => viewer.setView('difference'),
    '+': () => viewer.stage.zoomBy(1),
    '=': () => viewer.stage.zoomBy(1),
    '-': () => viewer.stage.zoomBy(-1),
    '0': () => viewer.stage.look(0, 0, 0),
    'f': () => viewer.findDifference(),
    'b': () => viewer.toggleBox(),
    'ShiftArrowLeft': () => viewer.stage.nudge(-1, 0),
    'ShiftArrowRight': () => viewer.stage.nudge(1, 0),
    'ShiftArrowUp': () => viewer.stage.nudge(0, -1),
    'ShiftArrowDown': () => viewer.stage.nudge(0, 1),
    'v': () => byId('verdict').scrollIntoView({block: 'nearest'}),
    't': () => setTheme(document.documentElement.dataset.theme !== 'dark'),
    '?': () => help.showModal(),
};

/**
 * Whether the element in focus has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({target, key}) {
    if (target === filter || help.open) return true;
    if (target === viewer.stage.wipe) return /^(Arrow|Home|End)/.test(key);
    return key === ' ' && target instanceof Element && target.matches('button, summary');
}

function listen() {
    addEventListener('hashchange', followAddress);
    addEventListener('keydown', event => {
        if (event.ctrlKey || event.metaKey || event.altKey || isSpokenFor(event)) return;
        const command = commands[(event.shiftKey && event.key.startsWith('Arrow') ? 'Shift' : '') + event.key];
        if (!command) return;
        event.preventDefault();
        command();
    });
    const buttons = {'theme': 't', 'show-help': '?', 'zoom-out': '-', 'zoom-fit': '0', 'zoom-in': '+',
                     'zoom-find': 'f', 'headline': 'v', 'back': 'ArrowLeft', 'play': ' ', 'forward': 'ArrowRight'};
    for (const [id, key] of Object.entries(buttons)) byId(id).onclick = commands[key];
    for (const button of byId('views').querySelectorAll('button'))
        button.onclick = () => viewer.setView(button.dataset.view ?? '');
    filter.oninput = () => {
        const wanted = filter.value.toLowerCase();
        for (const [{name}, link] of links) link.hidden = !name.toLowerCase().includes(wanted);
    };
    filter.onkeydown = ({key}) => {
        if (key === 'Enter') stepScenario(0);
        if (key === 'Enter' || key === 'Escape') filter.blur();
    };
    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.onchange = () => setTheme(dark.matches);
    setTheme(dark.matches);
}

listen();
showList();
followAddress();
