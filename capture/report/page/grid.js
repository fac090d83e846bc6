// The stills that failed, as a grid of thumbnails. Cards are made as the reader nears them.
'use strict';

const CARDS_AT_ONCE = 60;

/** @param {Scenario} scenario */
function isInGrid({still, status}) {
    return still !== undefined && status > 0;
}

/**
 * @param {Frame | undefined} frame
 * @param {string} side
 * @param {Rect} [box] To be outlined.
 */
function makeThumbnail(frame, side, box) {
    const src = pngOf(frame);
    if (!frame || !src) return make('div', {className: 'thumb faint'}, frame ? 'no room in the page' : `no ${side}`);
    const [width, height] = frame.size.split('x').map(Number), longer = Math.max(width, height);
    const picture = make('div', {className: longer < 100 ? 'small' : ''}, make('img', {src, alt: side, decoding: 'async'}));
    Object.assign(picture.style, {width: `${100 * width / longer}%`, height: `${100 * height / longer}%`});
    if (box) {
        const mark = picture.appendChild(make('i', {}));
        Object.assign(mark.style, {left: `${100 * box.x / width}%`, width: `${100 * box.width / width}%`,
                                   top: `${100 * box.y / height}%`, height: `${100 * box.height / height}%`});
    }
    return make('div', {className: 'thumb'}, picture);
}

class Grid {
    element = byId('cards');
    /** @type {Scenario[]} */
    waiting = [];

    /** @param {Ticks} ticks */
    constructor(ticks) {
        this.ticks = ticks;
        this.observer = new IntersectionObserver(entries => {
            if (entries.some(entry => entry.isIntersecting)) this.addCards();
        }, {rootMargin: '400px'});
    }

    /** @param {Scenario[]} stills */
    show(stills) {
        const open = stills.filter(({accept}) => accept);
        this.waiting = [...stills];
        fill(byId('grid-title'), counted(stills.length, 'failing still'));
        fill(byId('grid-tick'), ...open.length ? [this.ticks.makeBox(open, 'Accept all these'), 'Accept all these'] : []);
        fill(this.element);
        this.addCards();
    }

    addCards() {
        this.observer.disconnect();
        this.element.append(...this.waiting.splice(0, CARDS_AT_ONCE).map(scenario => this.makeCard(scenario)));
        const last = this.element.lastElementChild;
        if (last && this.waiting.length > 0) this.observer.observe(last);
    }

    /** @param {Scenario} scenario */
    makeCard(scenario) {
        const {name} = scenario, row = readTimeline(scenario)?.rows[0];
        const pictures = row ? [makeThumbnail(row.expected, 'expected'), makeThumbnail(row.actual, 'actual', scenario.differences[0]?.box)]
            : [make('p', {className: 'faint'}, firstLineOf(scenario))];
        return make('div', {className: 'card'},
            make('a', {href: addressOf(scenario), ariaLabel: name}, ...pictures),
            make('label', {title: visible(name)}, scenario.accept ? this.ticks.makeBox([scenario], `Accept ${name}`) : '',
                 make('b', {}, make('bdi', {}, name)), make('small', {}, describeSize(scenario))));
    }
}
