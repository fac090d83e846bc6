// Headless Chromium, driven through its DevTools protocol over a pair of pipes.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {pathToFileURL} from 'node:url';

const PATIENCE_MILLISECONDS = 30000;
const SHIFT = 8;

export class Browser {
    /** What pages have thrown or logged as errors, and every address that they have asked for. */
    errors = [];
    requests = [];
    #waiting = new Map();
    #lastId = 0;
    #session;

    static async start() {
        const browser = new Browser();
        const {targetId} = await browser.send('Target.createTarget', {url: 'about:blank'});
        browser.#session = (await browser.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
        for (const domain of ['Runtime', 'Log', 'Network']) await browser.send(`${domain}.enable`);
        await browser.screen(1280, 900);
        return browser;
    }

    constructor() {
        this.profile = mkdtempSync(join(tmpdir(), 'gnista-chromium-'));
        this.process = spawn(process.env.CHROMIUM ?? 'chromium', [
            '--headless', '--disable-gpu', '--disable-quic', '--disable-smooth-scrolling', '--no-first-run',
            '--disable-background-networking', '--disable-component-update', '--disable-sync',
            `--user-data-dir=${this.profile}`, '--remote-debugging-pipe',
            ...process.getuid() === 0 ? ['--no-sandbox'] : [],
        ], {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
        this.process.on('exit', () => this.#waiting.forEach(({reject}) => reject(new Error('Chromium ended'))));
        let unread = '';
        this.process.stdio[4].setEncoding('utf8').on('data', text => {
            const messages = (unread + text).split('\0');
            unread = messages.pop();
            for (const message of messages) this.#receive(JSON.parse(message));
        });
    }

    #receive({id, result, error, method, params}) {
        if (error) this.#waiting.get(id).reject(new Error(error.message));
        else if (id) this.#waiting.get(id).resolve(result);
        this.#waiting.delete(id);
        if (method === 'Runtime.exceptionThrown') this.errors.push(params.exceptionDetails.exception.description);
        if (method === 'Log.entryAdded' && params.entry.level === 'error') this.errors.push(params.entry.text);
        if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    }

    send(method, params = {}) {
        const id = ++this.#lastId;
        this.process.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.#session})}\0`);
        return new Promise((resolve, reject) => this.#waiting.set(id, {resolve, reject}));
    }

    async stop() {
        const exit = once(this.process, 'exit');
        this.#session = undefined;
        await Promise.allSettled([this.send('Browser.close'), exit]);
        rmSync(this.profile, {recursive: true, force: true, maxRetries: 10});
    }

    async screen(width, height, scheme = 'light') {
        await this.send('Emulation.setDeviceMetricsOverride', {width, height, deviceScaleFactor: 1, mobile: false});
        await this.send('Emulation.setEmulatedMedia', {features: [{name: 'prefers-color-scheme', value: scheme}]});
    }

    /** Calls a function in the page. Its arguments and its result pass as JSON. */
    async run(action, ...values) {
        const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
            expression: `(${action})(...${JSON.stringify(values)})`, awaitPromise: true, returnByValue: true});
        if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
        return result.value;
    }

    async until(condition, ...values) {
        const deadline = Date.now() + PATIENCE_MILLISECONDS;
        while (!await this.run(condition, ...values)) {
            if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition}\n${this.errors}`);
            await sleep(10);
        }
    }

    /** Waits for the page to finish what it has begun. */
    settle() {
        return this.until(() => document.readyState === 'complete' && !document.querySelector('[aria-busy]'));
    }

    async open(path, address = '') {
        await this.send('Page.navigate', {url: 'about:blank'});
        await this.send('Page.navigate', {url: pathToFileURL(path).href + address});
        await this.until(() => location.protocol === 'file:');
        await this.settle();
    }

    /** Presses keys, such as 'j' or 'Shift+ArrowLeft'. */
    async press(...names) {
        for (const name of names) {
            const key = name.replace('Shift+', '');
            await this.send('Input.dispatchKeyEvent', {
                type: 'keyDown', key, modifiers: key === name ? 0 : SHIFT, text: key.length === 1 ? key : undefined});
            await this.send('Input.dispatchKeyEvent', {type: 'keyUp', key});
            await this.settle();
        }
    }

    /** Presses the mouse, moves it and lets go. Points are [x, y], as parts of an element's size. */
    async drag(selector, from, to = from) {
        const box = await this.run(selector => {
            const element = document.querySelector(selector);
            element.scrollIntoView({block: 'nearest'});
            return element.getBoundingClientRect().toJSON();
        }, selector);
        for (const [type, [x, y]] of [['mousePressed', from], ['mouseMoved', to], ['mouseReleased', to]]) {
            await this.send('Input.dispatchMouseEvent', {
                type, x: box.x + x * box.width, y: box.y + y * box.height, button: 'left', clickCount: 1});
        }
        await this.settle();
    }

    click(selector) {
        return this.drag(selector, [0.5, 0.5]);
    }

    /** The text of each matching element that can be seen. */
    texts(selector) {
        return this.run(selector => [...document.querySelectorAll(selector)]
            .filter(element => element.checkVisibility()).map(element => element.innerText), selector);
    }

    /** All of that on one line. */
    async text(selector) {
        return (await this.texts(selector)).join(' ').replace(/\s+/g, ' ').trim();
    }

    async screenshot() {
        return Buffer.from((await this.send('Page.captureScreenshot')).data, 'base64');
    }
}
