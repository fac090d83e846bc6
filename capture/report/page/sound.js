// A changed sound: the whole run in outline, and both waveforms around the first difference.
'use strict';

/**
 * One of the two sounds.
 * @typedef {object} Sound
 * @property {number[]} peaks Of the whole run, by column.
 * @property {number[]} changed 1 for a column with a block that the other sound lacks.
 * @property {number[]} unknown For each block of the excerpt with no samples, its peak; or else 0.
 * @property {Int16Array} samples The excerpt, left first.
 */

/**
 * @typedef {object} SoundChange
 * @property {number} firstFrame Where the excerpt starts in the run.
 * @property {number} changedFrame Where the first difference is in the excerpt.
 * @property {boolean} isExact That is a sample's place, and not just its block's.
 * @property {number} columnFrames
 * @property {Sound} expected
 * @property {Sound} actual
 */

const SOUND_RATE = 22050, BLOCK_FRAMES = 1024, FULL_SCALE = 32768, NARROWEST_FRAMES = 64;
const SIDES = /** @type {const} */ (['expected', 'actual']);

/**
 * @param {Omit<Sound, 'samples'> & {samples: string}} stored
 * @returns {Sound}
 */
function decodeSound(stored) {
    return {...stored, samples: new Int16Array(Uint8Array.from(atob(stored.samples), c => c.charCodeAt(0)).buffer)};
}

/**
 * @param {string} name A scenario's.
 * @returns {SoundChange | undefined}
 */
function readSoundChange(name) {
    const script = document.querySelector(`script[data-sound="${CSS.escape(name)}"]`);
    if (!script) return undefined;
    const stored = JSON.parse(script.textContent ?? '');
    const expected = decodeSound(stored.expected), actual = decodeSound(stored.actual);
    const block = stored.changed_block - stored.first_block;
    const isExact = !expected.unknown[block] && !actual.unknown[block];
    const start = 2 * block * BLOCK_FRAMES;
    const sample = isExact ? actual.samples.findIndex((value, i) => i >= start && value !== expected.samples[i]) : start;
    return {firstFrame: stored.first_block * BLOCK_FRAMES, changedFrame: Math.floor(sample / 2), isExact,
            columnFrames: stored.column_blocks * BLOCK_FRAMES, expected, actual};
}

/** @param {number} frames */
function secondsOf(frames) {
    return `${(frames / SOUND_RATE).toFixed(3)} s`;
}

/**
 * The lowest and highest sample of one channel from frame `from` to frame `to`, both included.
 * @param {Int16Array} samples
 * @param {number} channel
 * @param {number} from
 * @param {number} to
 */
function extentOf(samples, channel, from, to) {
    let low = Infinity, high = -Infinity;
    for (let i = 2 * from + channel; i <= 2 * to + 1 && i < samples.length; i += 2) {
        low = Math.min(low, samples[i]);
        high = Math.max(high, samples[i]);
    }
    return {low, high};
}

/**
 * Clears a canvas, at the size that it has on the screen.
 * @param {HTMLCanvasElement} canvas
 */
function freshPainter(canvas) {
    const width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const style = getComputedStyle(canvas);
    /** @type {(tone: string, x: number, y: number, w: number, h: number) => void} */
    const box = (tone, x, y, w, h) => {
        context.fillStyle = style.getPropertyValue(`--${tone}`);
        context.fillRect(x, y, Math.max(w, 1), Math.max(h, 1));
    };
    return {width, height, box};
}

class SoundPanel {
    /** @type {SoundChange | undefined} */
    change;
    /** The frames of the excerpt that are showing. */
    from = 0;
    span = 0;
    /** @type {{side: string, source: AudioBufferSourceNode, began: number} | undefined} */
    playing;
    /** @type {AudioContext | undefined} */
    audio;

    /** @param {HTMLElement} element */
    constructor(element) {
        this.element = element;
        this.title = make('h2', {});
        this.axis = make('div', {className: 'axis faint'});
        this.outline = make('canvas', {ariaLabel: 'The whole run: expected above the line, and actual below'});
        this.outlineLabel = make('span', {});
        this.lanes = SIDES.map(side => ({
            side,
            canvas: make('canvas', {ariaLabel: `The ${side} waveform`}),
            label: make('span', {}),
            button: make('button', {onclick: () => this.toggle(side)}, `Play ${side}`),
        }));
        this.zoomButtons = [4, 1 / 4].map(factor => make('button', {
            onclick: () => this.zoom(this.span * factor),
            ariaLabel: factor > 1 ? 'Zoom out' : 'Zoom in on the difference',
        }, factor > 1 ? '−' : '+'));
        fill(element,
             make('div', {className: 'bar'}, this.title,
                  make('span', {className: 'group'}, ...this.lanes.map(lane => lane.button)),
                  make('span', {className: 'group'}, ...this.zoomButtons)),
             ...this.lanes.map(({canvas, label}) => make('div', {className: 'lane'}, canvas, label)),
             this.axis,
             make('div', {className: 'lane outline'}, this.outline, this.outlineLabel));
        new ResizeObserver(() => this.draw()).observe(element);
        new MutationObserver(() => this.draw()).observe(document.documentElement, {attributeFilter: ['data-theme']});
    }

    /** @param {string} name A scenario's. The panel is hidden unless its sound has changed. */
    open(name) {
        this.stop();
        const change = this.change = readSoundChange(name);
        this.element.hidden = !change;
        if (!change) return;
        const place = secondsOf(change.firstFrame + change.changedFrame);
        fill(this.title, `The sound differs ${change.isExact ? 'at' : 'in the block at'} ${place}`);
        for (const {side, label} of this.lanes) {
            const isSketched = change[side].unknown.some(peak => peak > 0);
            fill(label, isSketched ? `${side}; grey is only known by its peaks` : side);
        }
        fill(this.outlineLabel, `the whole run, to ${secondsOf(change.actual.peaks.length * change.columnFrames)}`);
        this.zoom(Infinity);
    }

    /** @param {number} span How many frames to show, around the first difference. */
    zoom(span) {
        if (!this.change) return;
        const length = this.change.actual.samples.length / 2;
        this.span = clamp(span, NARROWEST_FRAMES, length);
        this.from = clamp(this.change.changedFrame - this.span / 4, 0, length - this.span);
        this.zoomButtons[0].disabled = this.span === length;
        this.zoomButtons[1].disabled = this.span === NARROWEST_FRAMES;
        const start = this.change.firstFrame + this.from;
        fill(this.axis, ...[0, 0.5, 1].map(part => make('span', {}, secondsOf(start + part * this.span))));
        this.draw();
    }

    /** @param {'expected' | 'actual'} side */
    toggle(side) {
        const wasPlaying = this.playing?.side === side;
        this.stop();
        if (wasPlaying || !this.change) return;
        this.audio ??= new AudioContext();
        const {samples} = this.change[side];
        const buffer = this.audio.createBuffer(2, samples.length / 2, SOUND_RATE);
        const channels = [buffer.getChannelData(0), buffer.getChannelData(1)];
        samples.forEach((value, i) => channels[i % 2][i >> 1] = value / FULL_SCALE);
        const source = new AudioBufferSourceNode(this.audio, {buffer});
        source.connect(this.audio.destination);
        source.onended = () => this.playing?.source === source && this.stop();
        source.start();
        this.playing = {side, source, began: this.audio.currentTime};
        const follow = () => {
            this.draw();
            if (this.playing?.source === source) requestAnimationFrame(follow);
        };
        follow();
    }

    stop() {
        this.playing?.source.stop();
        this.playing = undefined;
        this.draw();
    }

    draw() {
        const {change} = this;
        if (!change || this.element.hidden) return;
        // Both are drawn to one scale, which the louder fills.
        const loudest = Math.max(1, ...change.expected.peaks, ...change.actual.peaks);
        for (const {side, canvas, button} of this.lanes) {
            button.ariaPressed = String(this.playing?.side === side);
            this.drawWaveform(canvas, change, side, loudest);
        }
        this.drawOutline(change, loudest);
    }

    /**
     * The left channel above the right.
     * @param {HTMLCanvasElement} canvas
     * @param {SoundChange} change
     * @param {'expected' | 'actual'} side
     * @param {number} loudest
     */
    drawWaveform(canvas, change, side, loudest) {
        const {width, height, box} = freshPainter(canvas);
        const sound = change[side], other = change[side === 'actual' ? 'expected' : 'actual'];
        const scale = height / 5.2 / loudest;
        for (let x = 0; x < width; x++) {
            const [from, to] = [x, x + 1].map(edge => Math.floor(this.from + edge * this.span / width));
            const block = Math.floor(from / BLOCK_FRAMES), peak = sound.unknown[block];
            const differs = other.unknown[block] > 0 || sound.samples.subarray(2 * from, 2 * Math.max(to, from + 1))
                .some((value, i) => value !== other.samples[2 * from + i]);
            for (const channel of [0, 1]) {
                const {low, high} = peak ? {low: -peak, high: peak} : extentOf(sound.samples, channel, from, to);
                const middle = height * (0.38 + 0.41 * channel);
                box(peak ? 'faint' : differs ? 'bad' : 'accent', x, middle - high * scale, 1, (high - low) * scale);
            }
        }
        const xOf = (/** @type {number} */ frame) => (frame - this.from) * width / this.span;
        box('warn', xOf(change.changedFrame), 0, devicePixelRatio, height);
        if (this.audio && this.playing?.side === side)
            box('ink', xOf((this.audio.currentTime - this.playing.began) * SOUND_RATE), 0, devicePixelRatio, height);
    }

    /**
     * Expected stands on the line, and actual hangs from it.
     * @param {SoundChange} change
     * @param {number} loudest
     */
    drawOutline(change, loudest) {
        const {width, height, box} = freshPainter(this.outline);
        const step = width / change.actual.peaks.length, perFrame = step / change.columnFrames;
        const middle = 0.62 * height, scale = 0.35 * height / loudest;
        box('line', (change.firstFrame + this.from) * perFrame, 0, this.span * perFrame, height);
        change.actual.peaks.forEach((actual, i) => {
            const expected = change.expected.peaks[i];
            const tone = change.expected.changed[i] || change.actual.changed[i] ? 'bad' : 'accent';
            const [left, right] = [i, i + 1].map(edge => Math.round(edge * step));
            box(tone, left, middle - expected * scale, right - left, (expected + actual) * scale);
        });
        box('ink', 0, middle, width, 1);
    }
}
