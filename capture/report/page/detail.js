// What is said about one result, around its viewer.
'use strict';

/**
 * @param {Scenario} scenario
 * @param {Timeline | undefined} timeline
 */
function describeOmissions(scenario, timeline) {
    // A still that has its golden's very bytes has no timeline, and nothing to show.
    if (!timeline)
        return scenario.still ? '' : 'The page had no room left for this timeline. Check this scenario alone to see it.';
    const parts = [];
    if (timeline.rows.length < timeline.length)
        parts.push(`${timeline.rows.length.toLocaleString('en')} of ${counted(timeline.length, 'frame')}`);
    if (timeline.events.length < timeline.eventCount)
        parts.push(`${timeline.events.length.toLocaleString('en')} of ${counted(timeline.eventCount, 'event')}`);
    return parts.length ? `A long run: every frame was checked, and the timeline holds ${parts.join(' and ')}.` : '';
}

/**
 * Counts all the findings, and names the one that is on the stage.
 * @param {Scenario} scenario
 * @param {Timeline | undefined} timeline
 * @param {Row | undefined} row
 */
function showHeadline(scenario, timeline, row) {
    const {findings, finding_count: count, differing_frames: frames = 0} = scenario;
    if (!timeline || !row || scenario.still || findings.length === 0) return fill(byId('headline'), firstLineOf(scenario));
    const index = findingNear(timeline, row), range = timeline.ranges[index];
    const where = covers(range, row.place) ? 'Showing' : row.place < range.place ? 'Before' : 'After';
    const which = index >= findings.length ? `those past the first ${findings.length}`
        : `${count > 1 ? `finding ${index + 1}` : 'the finding'}: ${findings[index].text}`;
    fill(byId('headline'), make('b', {}, `${counted(count, 'finding')}${frames ? ` in ${counted(frames, 'frame')}` : ''}.`),
         ` ${where} ${which}`);
    [...byId('findings').children].forEach((button, i) => button.ariaPressed = String(i === index));
}

/**
 * @param {Scenario} scenario
 * @param {Timeline | undefined} timeline
 * @param {Ticks} ticks
 * @param {(index: number) => void} onFinding
 */
function showDetail(scenario, timeline, ticks, onFinding) {
    const {result, variant, findings} = scenario;
    fill(byId('result'), badge(result, result.replace('-', ' ')));
    fill(byId('name'), scenario.name);
    fill(byId('facts'), [scenario.still ? '' : counted(scenario.frames, 'frame'), scenario.path,
                         variant && `variant ${variant}`,
                         scenario.source && `drawn by ${sourceOf(scenario)}`].filter(Boolean).join(' · '));
    fill(byId('tick'), ...scenario.accept ? [ticks.makeBox([scenario], 'Accept this change'), 'Accept'] : []);
    fill(byId('omitted'), describeOmissions(scenario, timeline));
    fill(byId('text'), ...scenario.text.split('\n').map(line => make('div', {}, line)));
    byId('verdict').hidden = !scenario.text;
    // Where the frames are not the story, as after a crash, the words come first.
    byId('detail').classList.toggle('wordy', !isAboutFrames(scenario));
    byId('detail').classList.toggle('still', scenario.still !== undefined);
    byId('findings').hidden = !timeline || findings.length < 2;
    fill(byId('findings'), ...findings.map(({kind, text}, i) =>
        make('button', {className: kind, onclick: () => onFinding(i)}, text)));
    const [title, log] = byId('log').children;
    byId('log').hidden = !timeline?.log;
    fill(title, timeline?.logCut ? 'The end of the log' : 'Log');
    fill(log, timeline?.log ?? '');
    showHeadline(scenario, undefined, undefined);
}

/** One shard is named; of several, those of each check are counted. */
function describeShards() {
    const {shards} = results;
    if (shards.length === 1) return [`shard ${shards[0].index} of ${shards[0].count}`];
    const checks = shards.map(({count, variant}) => `${count} shards${variant ? ` of ${variant}` : ''}`);
    return [...new Set(checks)].map(check => `${checks.filter(other => other === check).length} of ${check}`);
}

function showSummary() {
    const {passed, failed, known_failures: known, skipped, scenarios} = results;
    const frames = scenarios.reduce((sum, scenario) => sum + scenario.frames, 0);
    const findings = scenarios.reduce((sum, {status, finding_count: count}) => sum + (status > 0 ? count : 0), 0);
    document.title = `gnista: ${failed ? `${failed} failing, ` : ''}${passed} ok`;
    fill(byId('summary'), failed ? badge('different', `${failed} failing`) : '',
         passed ? badge('ok', `${passed === scenarios.length ? 'all ' : ''}${passed} ok`) : '',
         known ? badge('known-failure', `${known} known to fail`) : '',
         skipped ? badge('skipped', `${skipped} skipped`) : '',
         ...describeShards().map(text => badge('picture', text)),
         make('span', {className: 'faint'}, `${findings ? `${counted(findings, 'finding')} · ` : ''}${counted(frames, 'frame')} checked`));
}
