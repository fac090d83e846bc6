// Playing. Every row is shown, each when its tick is due; a late one is caught up on, not skipped.
'use strict';

const TICK_MILLISECONDS = 10;
const LEAD_TICKS = 100;
const SLOW_FACTOR = 4;
/** The longest that one frame stays, and how long one stays where the next picture is far off. */
const LONGEST_MILLISECONDS = 3000, SLIDE_MILLISECONDS = 400;

/**
 * The rows that follow one without a break in the pictures, with that one first.
 * @param {Row[]} rows
 * @param {number} index
 */
function unbrokenFrom(rows, index) {
    let end = index + 1;
    while (end < rows.length && rows[end].place === rows[end - 1].place + 1 && isPictured(rows[end])) end++;
    return rows.slice(index, end);
}

/**
 * The unbroken rows from a second before one.
 * @param {Timeline} timeline
 * @param {Row} moment
 */
function shotAround(timeline, moment) {
    const {rows} = timeline;
    let first = rows.indexOf(moment);
    for (let ticks = 0; ticks < LEAD_TICKS && first > 0; first--) {
        if (rows[first - 1].place + 1 !== rows[first].place || !isPictured(rows[first - 1])) break;
        ticks += ticksBetween(timeline, rows[first - 1], rows[first]);
    }
    return unbrokenFrom(rows, first);
}

class Projector {
    isSlow = false;
    /** @type {Row[] | undefined} What is playing. */
    reel;

    /** @param {(row: Row) => Promise<void>} show */
    constructor(show) {
        this.show = show;
    }

    /**
     * @param {Timeline} timeline
     * @param {Row[]} reel
     */
    async play(timeline, reel) {
        this.reel = reel;
        fill(byId('play'), 'Pause');
        await this.show(reel[0]);
        let due = performance.now();
        for (let i = 1; i < reel.length && this.reel === reel; i++) {
            const [before, row] = [reel[i - 1], reel[i]];
            const pause = row.place > before.place + 1 ? SLIDE_MILLISECONDS
                : clamp(ticksBetween(timeline, before, row) * TICK_MILLISECONDS, 0, LONGEST_MILLISECONDS);
            due += pause * (this.isSlow ? SLOW_FACTOR : 1);
            await Promise.all([loadPicture(row.expected), loadPicture(row.actual)]);
            await new Promise(resolve => setTimeout(resolve, due - performance.now()));
            if (this.reel === reel) await this.show(row);
        }
        if (this.reel === reel) this.pause();
    }

    pause() {
        this.reel = undefined;
        fill(byId('play'), 'Play');
    }

    toggleSlow() {
        this.isSlow = !this.isSlow;
        byId('slow').ariaPressed = String(this.isSlow);
    }
}
