// The page: it unpacks the game, holds its clock to real time, and shows its window. The other side
// is live.c.
'use strict';

const TICK_MILLISECONDS = 10;
/** Time that is lost beyond this is never made up for: the game has paused. */
const CATCH_UP_TICKS = 10;
const NOTICE_MILLISECONDS = 4000;
const RESTING_MILLISECONDS = 3000;

/** What the import `end` throws, since it must not return. It has no message after a good end. */
class Ending extends Error {}

/** @param {string} id */
function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} name Of an attribute that holds gzip in base 64. */
async function unpack(name) {
    const packed = new Blob([fromBase64(document.body.dataset[name] ?? '')]).stream();
    delete document.body.dataset[name];
    // @ts-ignore Older type checkers do not know it.
    return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer());
}

class Page {
    #name = document.body.dataset.name ?? '';
    #canvas = /** @type {HTMLCanvasElement} */ (part('screen'));
    #game = new GameModule();
    #speaker = new Speaker();
    #saves = new Saves(this.#name, () => this.#tell('This browser did not keep the save.'));
    /**
     * The pieces of a bug report.
     * @type {Uint8Array[]}
     */
    #written = [];
    #hasStopped = false;
    /** The reading of the machine's clock that real time has reached. */
    #dueTicks = 0;
    #lastTime = Infinity;
    #shownFrames = 0;
    #noticeTimer = 0;
    #restTimer = 0;

    async start() {
        new ResizeObserver(() => this.#fit()).observe(part('stage'));
        part('again').onclick = () => location.reload();
        try {
            await this.#load();
        } catch (error) {
            this.#showEnding(`The game cannot start in this browser.\n${error}`);
            return;
        }
        const controls = new Controls(this.#game, this.#canvas);
        this.#listen(controls);
        /** @param {number} time */
        const animate = time => {
            if (controls.pollControllers()) this.#speaker.wake();
            if (!document.hidden) this.#advance(time);
            if (!this.#hasStopped) requestAnimationFrame(animate);
        };
        requestAnimationFrame(animate);
    }

    async #load() {
        /** @type {GameModule} */
        const game = this.#game = await GameModule.load(await unpack('code'), {
            print: (text, size) => console.log(new TextDecoder().decode(game.bytes(text, size)).trimEnd()),
            sound: (samples, frames) => this.#speaker.play(new Int16Array(game.bytes(0).buffer, samples, 2 * frames)),
            save: (path, contents, size) => this.#saves.store(game.text(path), contents ? game.bytes(contents, size) : null),
            write: (text, size) => this.#written.push(game.bytes(text, size).slice()),
            end: failure => { throw new Ending(game.text(failure)); },
        });
        const bundle = await unpack('bundle');
        game.call.open(game.lend(bundle), bundle.length);
        for (const [path, contents] of this.#saves.load())
            game.call.add_save(game.lend(new TextEncoder().encode(path)), game.lend(contents), contents.length);
        game.call.start();
    }

    /** @param {Controls} controls */
    #listen(controls) {
        /** @type {Record<string, () => void>} */
        const tools = {
            mute: () => part('mute').setAttribute('aria-pressed', String(this.#speaker.isMuted = !this.#speaker.isMuted)),
            report: () => this.#report(),
            fullscreen: () => document.fullscreenElement ? document.exitFullscreen() :
                document.documentElement.requestFullscreen?.().catch(() => this.#tell('Fullscreen is not allowed here.')),
        };
        for (const [id, use] of Object.entries(tools)) {
            part(id).onclick = () => {
                part(id).blur(); // Or the game's next Space would press it again.
                use();
            };
        }
        part('fullscreen').hidden = !document.fullscreenEnabled;
        addEventListener('keydown', event => {
            const use = event.code === 'F10' ? tools.report :
                event.code === 'F11' || (event.code === 'Enter' && event.altKey) ? tools.fullscreen : null;
            if (use) event.preventDefault();
            if (!event.repeat) use?.();
        });
        for (const type of ['keydown', 'pointerdown', 'pointerup']) addEventListener(type, () => this.#speaker.wake());
        addEventListener('pointerdown', () => focus()); // In a frame, that brings the keys here.
        addEventListener('pointermove', () => this.#showTools());
        document.addEventListener('visibilitychange', () => {
            this.#lastTime = Infinity;
            controls.releaseAll();
        });
        this.#showTools();
    }

    /** @param {number} time */
    #advance(time) {
        const {call} = this.#game;
        this.#dueTicks += Math.min(Math.max(time - this.#lastTime, 0) / TICK_MILLISECONDS, CATCH_UP_TICKS);
        this.#lastTime = time;
        try {
            while (call.ticks() <= this.#dueTicks) this.#game.step();
        } catch (error) {
            this.#hasStopped = true;
            const failure = error instanceof Ending ? error.message : String(error);
            this.#showEnding(failure ? `The game has failed: ${failure}\nF10 saves a bug report.` : 'The game has ended.');
        }
        if (call.frames() === this.#shownFrames) return;
        this.#shownFrames = call.frames();
        const {width, height} = this.#canvas;
        const pixels = new Uint8ClampedArray(this.#game.bytes(0).buffer, call.picture(), width * height * 4);
        this.#canvas.getContext('2d', {alpha: false})?.putImageData(new ImageData(pixels, width), 0, 0);
        this.#canvas.dataset.frames = String(this.#shownFrames);
    }

    /** Each of the game's pixels becomes a whole number of the screen's, if there is room for one. */
    #fit() {
        const room = part('stage').getBoundingClientRect();
        const {width, height, style} = this.#canvas;
        const most = Math.min(room.width / width, room.height / height) * devicePixelRatio;
        const scale = (Math.floor(most) || most) / devicePixelRatio;
        /** @param {number} spare */
        const margin = spare => `${Math.round(spare / 2 * devicePixelRatio) / devicePixelRatio}px`;
        Object.assign(style, {
            width: `${width * scale}px`, height: `${height * scale}px`, imageRendering: most < 1 ? 'auto' : '',
            left: margin(room.width - width * scale), top: margin(room.height - height * scale)});
    }

    #report() {
        this.#written = [];
        this.#game.call.report(Number(this.#hasStopped));
        const link = document.createElement('a');
        link.href = URL.createObjectURL(new Blob(this.#written, {type: 'application/octet-stream'}));
        link.download = `${this.#name}-report.scn`;
        link.click();
        this.#tell(`Send ${link.download} to the game's author. It replays this play.`);
    }

    #showTools() {
        document.body.classList.remove('resting');
        clearTimeout(this.#restTimer);
        this.#restTimer = setTimeout(() => document.body.classList.add('resting'), RESTING_MILLISECONDS);
    }

    /** @param {string} text */
    #tell(text) {
        part('notice').textContent = text;
        clearTimeout(this.#noticeTimer);
        this.#noticeTimer = setTimeout(() => part('notice').replaceChildren(), NOTICE_MILLISECONDS);
    }

    /** @param {string} text */
    #showEnding(text) {
        part('reason').textContent = text;
        part('ending').hidden = false;
    }
}

new Page().start();
