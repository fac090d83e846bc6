// Making and finding elements, and other small tools. Text enters the page only as text nodes, never as markup.
'use strict';

/** @typedef {Node | string} Child */

/** @param {string} id */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Shows each control character as its symbol, such as ␛.
 * @param {string} text
 */
function visible(text) {
    return text.replaceAll('\r\n', '\n')
        .replace(/[\0-\x08\x0b-\x1f]/g, c => String.fromCharCode(0x2400 + c.charCodeAt(0)));
}

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
function fill(element, ...children) {
    element.replaceChildren(...children.map(c => typeof c === 'string' ? visible(c) : c));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 */
function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    fill(element, ...children);
    return element;
}

/**
 * @param {string} tone A class that style.css gives a colour.
 * @param {string} text
 */
function badge(tone, text) {
    return make('span', {className: `badge ${tone}`}, text);
}

/**
 * "1 frame", "1,200 frames".
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
    return Math.max(low, Math.min(value, high));
}

/** @param {string} word */
function shellQuote(word) {
    return /^[\w./+,:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Unlike decodeURIComponent, it takes a stray % as it is.
 * @param {string} text
 */
function decodePercents(text) {
    return new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get('text') ?? '';
}

/**
 * A browser may deny a page its storage, and then nothing is remembered.
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
    try {
        localStorage.setItem(key, value);
    } catch {}
}

/**
 * @param {string} key
 */
function recall(key) {
    try {
        return localStorage.getItem(key);
    } catch {
        return null;
    }
}
