// Puts the parts together: what the address shows, and what the keys do.
'use strict';

const help = /** @type {HTMLDialogElement} */ (byId('help'));
const main = byId('main');
const soundPanel = new SoundPanel(byId('sound'));
const ticks = new Ticks();
const grid = new Grid(ticks);
/** @type {List} */
const list = new List(ticks, () => byId('grid').hidden || grid.show(list.showing.filter(isInGrid)));
const viewer = new Viewer((row, isOpening) => {
    if (!viewer.reel) return;
    const {scenario, timeline} = viewer.reel;
    showHeadline(scenario, timeline, row);
    if (isOpening) return;
    addressBar.replace(addressOf(scenario, row));
    fill(byId('notice'));
});

/**
 * Clears the main pane for something else, and gives it the keys that scroll.
 * @param {'detail' | 'grid' | undefined} part
 */
function turnTo(part) {
    viewer.close();
    soundPanel.stop();
    list.setCurrent(undefined);
    fill(byId('notice'));
    for (const id of ['detail', 'grid']) byId(id).hidden = id !== part;
    byId('show-grid').ariaPressed = String(part === 'grid');
    main.scrollTo(0, 0);
    main.focus({preventScroll: true});
}

/**
 * @param {Scenario} scenario
 * @param {string} [frameName]
 */
function showScenario(scenario, frameName) {
    turnTo('detail');
    list.setCurrent(scenario);
    const timeline = readTimeline(scenario), rows = timeline?.rows ?? [];
    showDetail(scenario, timeline, ticks, index => {
        showPictures();
        viewer.watch(index);
    });
    soundPanel.open(scenario.name);
    const named = frameName === undefined ? undefined : rowNamed(rows, frameName);
    const isNear = !named && /^\d/.test(frameName ?? '');
    const row = isNear ? nearestRow(rows, parseFloat(frameName ?? ''), one => parseFloat(frameOf(one).name)) : named;
    viewer.open(scenario, timeline, row);
    if (frameName === undefined || named) return;
    fill(byId('notice'), `This page does not have frame ${decodePercents(frameName)} of ${scenario.name}.`,
         viewer.row ? ` It shows frame ${frameOf(viewer.row).name} instead.` : '');
}

function showGrid() {
    turnTo('grid');
    grid.show(list.showing.filter(isInGrid));
}

function followAddress() {
    addressBar.forget();
    const {name, scenario, frameName} = parseAddress(location.hash), [first, second] = list.showing;
    const opensOnGrid = name === '' && second && isInGrid(first) && isInGrid(second);
    if (location.hash === GRID_ADDRESS || opensOnGrid) showGrid();
    else if (scenario) showScenario(scenario, frameName);
    else if (name === '' && first) showScenario(first);
    else showNothing(name === '' ? 'There are no results to show.' : `This report has no scenario named “${name}”. Choose one from the list.`);
}

/** @param {string} why */
function showNothing(why) {
    turnTo(undefined);
    fill(byId('notice'), why);
}

/** @param {string} address */
function visit(address) {
    addressBar.push(address);
    followAddress();
}

/** @param {Scenario | undefined} scenario */
function visitScenario(scenario) {
    if (scenario) visit(addressOf(scenario));
}

function showPictures() {
    const {top} = byId('stage').getBoundingClientRect();
    if (byId('detail').classList.contains('wordy')) byId('viewer').scrollIntoView({block: 'nearest'});
    else if (top < Math.max(main.getBoundingClientRect().top, 0)) byId('detail').scrollIntoView({block: 'start'});
}

/** To the verdict, or back to the pictures if it has been gone to. */
function toggleVerdict() {
    const before = main.scrollTop + scrollY;
    byId('verdict').scrollIntoView({block: 'start'});
    if (main.scrollTop + scrollY !== before) return;
    byId(byId('detail').classList.contains('wordy') ? 'viewer' : 'detail').scrollIntoView({block: 'start'});
}

/** @param {string} theme */
function setTheme(theme) {
    document.documentElement.dataset.theme = theme;
}

function toggleTheme() {
    const theme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
    setTheme(theme);
    remember('gnista-theme', theme);
}

/** @type {Record<string, () => void>} By key. These also bring the pictures back into view. */
const viewerCommands = {
    'ArrowLeft': () => viewer.seek(viewer.neighbour(-1)),
    'ArrowRight': () => viewer.seek(viewer.neighbour(1)),
    'Home': () => viewer.seek(viewer.rows[0]),
    'End': () => viewer.seek(viewer.rows.at(-1)),
    ',': () => viewer.seek(viewer.neighbour(-1, isPictured)),
    '.': () => viewer.seek(viewer.neighbour(1, isPictured)),
    'p': () => viewer.stepFinding(-1),
    'n': () => viewer.stepFinding(1),
    ' ': () => viewer.togglePlay(),
    'w': () => viewer.watch(),
    's': () => viewer.projector.toggleSlow(),
    '[': () => viewer.reel?.lanes.zoomBy(1 / 2),
    ']': () => viewer.reel?.lanes.zoomBy(2),
    'z': () => viewer.toggleTimeZoom(),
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
    'Escape': () => {},
};

/** @type {Record<string, () => void>} */
const pageCommands = {
    'j': () => visitScenario(list.neighbour(1)),
    'k': () => visitScenario(list.neighbour(-1)),
    '/': () => list.filter.focus(),
    'g': () => byId('show-grid').hidden || visit(GRID_ADDRESS),
    'x': () => ticks.toggle(list.current ? [list.current] : []),
    'a': () => ticks.toggle(byId('grid').hidden ? list.showing : list.showing.filter(isInGrid)),
    'c': () => ticks.copy(),
    'v': toggleVerdict,
    't': toggleTheme,
    '?': () => help.showModal(),
};

/**
 * Whether the element in focus has its own use for a key.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({target, key}) {
    if (help.open || target === list.filter || target === ticks.folder || target === list.order) return true;
    if (target === viewer.stage.wipe) return /^(Arrow|Home|End)/.test(key);
    return key === ' ' && target instanceof Element && target.matches('button, summary, input');
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || isSpokenFor(event)) return;
    const key = (event.shiftKey && event.key.startsWith('Arrow') ? 'Shift' : '') + event.key;
    const forViewer = viewer.reel && viewerCommands[key], command = forViewer ?? pageCommands[key];
    if (!command) return;
    event.preventDefault();
    if (forViewer) showPictures();
    command();
}

/**
 * What the mouse has pressed does not keep the focus, or space would press it again.
 * @param {MouseEvent} event
 */
function takeClick({detail, target}) {
    const isControl = target instanceof Element && target.closest('button, summary, a, [type=checkbox], #tick, #grid label');
    if (detail > 0 && isControl && !help.open) setTimeout(() => main.focus({preventScroll: true}));
}

function listen() {
    addEventListener('hashchange', followAddress);
    addEventListener('keydown', takeKey);
    addEventListener('click', takeClick);
    for (const button of document.querySelectorAll('button')) {
        const {key} = button.dataset;
        if (key) button.onclick = viewerCommands[key] ?? pageCommands[key];
    }
    help.onclose = list.order.onchange = () => main.focus({preventScroll: true});
    list.filter.onkeydown = ({key}) => {
        if (key === 'Enter' && byId('grid').hidden) visitScenario(list.showing[0]);
        if (key === 'Enter' || key === 'Escape') main.focus({preventScroll: true});
    };
    const dark = matchMedia('(prefers-color-scheme: dark)');
    const followSystem = () => setTheme(recall('gnista-theme') ?? (dark.matches ? 'dark' : 'light'));
    dark.onchange = followSystem;
    followSystem();
}

listen();
showSummary();
byId('show-grid').hidden = !results.scenarios.some(isInGrid);
followAddress();
