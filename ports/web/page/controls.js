// The keyboard, the mouse, game controllers and the touch controls. The machine knows only the first
// two, so the others press keys.
'use strict';

/** The machine's codes (gnista/keys.h), in rows that count up from a first one. Twins share a code. */
const KEY_CODES = new Map(Object.entries({
    1: 'Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace',
    15: 'Tab KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP BracketLeft BracketRight Enter/NumpadEnter',
    29: 'ControlLeft/ControlRight KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon Quote Backquote',
    42: 'ShiftLeft Backslash KeyZ KeyX KeyC KeyV KeyB KeyN KeyM Comma Period Slash/NumpadDivide ShiftRight',
    55: 'NumpadMultiply AltLeft/AltRight Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9',
    71: 'Home/Numpad7 ArrowUp/Numpad8 PageUp/Numpad9 NumpadSubtract ArrowLeft/Numpad4 Numpad5',
    77: 'ArrowRight/Numpad6 NumpadAdd End/Numpad1 ArrowDown/Numpad2 PageDown/Numpad3 Insert/Numpad0',
    83: 'Delete/NumpadDecimal',
    86: 'IntlBackslash',
}).flatMap(([first, row]) => row.split(' ').flatMap((twins, index) =>
    twins.split('/').map(name => /** @type {[string, number]} */ ([name, Number(first) + index])))));

/**
 * By their place on a standard controller.
 * @type {Record<number, string>}
 */
const BUTTON_KEYS = {0: 'Space', 1: 'KeyX', 2: 'KeyZ', 3: 'KeyC', 8: 'Escape', 9: 'Enter',
    12: 'ArrowUp', 13: 'ArrowDown', 14: 'ArrowLeft', 15: 'ArrowRight'};
/** A stick has to come well back before its key is released, or it would chatter. */
const STICK_PRESS = 0.5;
const STICK_RELEASE = 0.3;
/** From the touch pad's centre, as a part of its half width. */
const PAD_PRESS = 0.3;
const WHEEL_STEP_PIXELS = 100;

/**
 * The arrow keys that a direction holds.
 * @param {number} x
 * @param {number} y
 * @param {(name: string) => number} threshold
 */
function arrowsOf(x, y, threshold) {
    return Object.entries({ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y})
        .filter(([name, lean]) => lean > threshold(name)).map(([name]) => name);
}

class Controls {
    #game;
    /**
     * The keys that each key, finger and controller holds.
     * @type {Map<string, string[]>}
     */
    #holders = new Map();
    #wheelPixels = 0;

    /**
     * @param {GameModule} game
     * @param {HTMLCanvasElement} canvas
     */
    constructor(game, canvas) {
        this.#game = game;
        addEventListener('keydown', event => this.#key(event));
        addEventListener('keyup', event => this.#key(event));
        addEventListener('blur', () => this.releaseAll());
        for (const type of /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])) {
            addEventListener(type, event => this.#finger(event));
            canvas.addEventListener(type, event => this.#mouse(event, canvas));
        }
        canvas.addEventListener('pointerleave', event => {
            if (event.pointerType !== 'touch') game.call.mouse_out();
        });
        canvas.addEventListener('wheel', event => this.#wheel(event), {passive: false});
        addEventListener('contextmenu', event => event.preventDefault());
        document.body.classList.toggle('touched', matchMedia('(pointer: coarse)').matches);
    }

    /**
     * A key is down for as long as anything holds it.
     * @param {string} holder
     * @param {string[]} names
     */
    #hold(holder, names) {
        const changed = [...this.#holders.get(holder) ?? [], ...names];
        if (names.length > 0) this.#holders.set(holder, names);
        else this.#holders.delete(holder);
        const held = [...this.#holders.values()].flat().map(name => KEY_CODES.get(name));
        for (const name of changed) {
            const code = KEY_CODES.get(name) ?? 0;
            this.#game.call.key(code, Number(held.includes(code)));
            document.querySelector(`[data-key="${name}"], [data-shows="${name}"]`)
                ?.classList.toggle('held', held.includes(code));
        }
    }

    releaseAll() {
        for (const holder of [...this.#holders.keys()]) this.#hold(holder, []);
    }

    /** @param {KeyboardEvent} event */
    #key(event) {
        if (!KEY_CODES.has(event.code)) return;
        // macOS never reports the release of a key that was pressed with Command.
        const isDown = event.type === 'keydown' && !event.metaKey;
        const isBrowsers = event.metaKey || event.code === 'F5' || event.target instanceof HTMLButtonElement ||
            (event.ctrlKey && /^(Key[LR]|Digit|Minus|Equal)/.test(event.code));
        if (!isBrowsers) event.preventDefault();
        this.#hold(event.code, isDown ? [event.code] : []);
    }

    /**
     * A finger may slide from one touch control to another.
     * @param {PointerEvent} event
     */
    #finger(event) {
        if (event.pointerType === 'touch' && event.type === 'pointerdown') document.body.classList.add('touched');
        const under = event.buttons ? document.elementFromPoint(event.clientX, event.clientY) : null;
        const key = under?.getAttribute('data-key');
        const pad = under?.closest('[data-pad]')?.getBoundingClientRect();
        const arrows = pad ? arrowsOf(2 * (event.clientX - pad.x) / pad.width - 1,
            2 * (event.clientY - pad.y) / pad.height - 1, () => PAD_PRESS) : [];
        this.#hold(`pointer ${event.pointerId}`, key ? [key] : arrows);
    }

    /**
     * @param {PointerEvent} event
     * @param {HTMLCanvasElement} canvas
     */
    #mouse(event, canvas) {
        if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
        const box = canvas.getBoundingClientRect();
        // The browser's bits for the three buttons are the machine's.
        this.#game.call.mouse(Math.floor((event.clientX - box.x) * canvas.width / box.width),
            Math.floor((event.clientY - box.y) * canvas.height / box.height), event.buttons & 7);
    }

    /** @param {WheelEvent} event */
    #wheel(event) {
        event.preventDefault();
        const isPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
        this.#wheelPixels += isPixels ? event.deltaY : Math.sign(event.deltaY) * WHEEL_STEP_PIXELS;
        const steps = Math.trunc(this.#wheelPixels / WHEEL_STEP_PIXELS);
        if (steps === 0) return;
        this.#wheelPixels = 0;
        this.#game.call.wheel(steps);
    }

    /** Controllers send no events. Returns whether one holds a key. */
    pollControllers() {
        /** @type {(Gamepad | null)[]} */
        let controllers = [];
        try {
            controllers = [...navigator.getGamepads()];
        } catch {
            // A frame may be denied them.
        }
        const old = this.#holders.get('controllers') ?? [];
        const names = controllers.flatMap(controller => !controller ? [] : [
            ...controller.buttons.flatMap((button, place) => button.pressed && BUTTON_KEYS[place] || []),
            ...arrowsOf(controller.axes[0], controller.axes[1], name => old.includes(name) ? STICK_RELEASE : STICK_PRESS)]);
        this.#hold('controllers', names);
        return names.length > 0;
    }
}
