// Plays the sound card's blocks. They come at the pace of the machine's clock, which is not even:
// so a dry device starts again a little ahead, and one that has fallen behind drops a block.
'use strict';

const CARD_RATE = 22050;
const LEAD_SECONDS = 0.06;
const BACKLOG_SECONDS = 0.3;

class Speaker {
    isMuted = false;
    /** @type {AudioContext | undefined} */
    #context;
    /** Where the next block starts, in frames of the context's clock. */
    #next = 0;

    /** A browser allows sound only after a gesture, so each gesture calls this. */
    wake() {
        // @ts-ignore Older type checkers do not know it.
        if (navigator.userActivation?.hasBeenActive === false) return;
        this.#context ??= new AudioContext({sampleRate: CARD_RATE});
        if (this.#context.state !== 'running') this.#context.resume();
    }

    /** @param {Int16Array} samples Left and right in turn. */
    play(samples) {
        const context = this.#context;
        if (context?.state !== 'running' || this.isMuted) return;
        const ahead = this.#next / CARD_RATE - context.currentTime;
        if (ahead > BACKLOG_SECONDS) return;
        if (ahead <= 0) this.#next = Math.ceil((context.currentTime + LEAD_SECONDS) * CARD_RATE);

        const buffer = context.createBuffer(2, samples.length / 2, CARD_RATE);
        for (const side of [0, 1]) {
            const channel = buffer.getChannelData(side);
            for (let i = 0; i < channel.length; i++) channel[i] = samples[2 * i + side] / 32768;
        }
        const source = new AudioBufferSourceNode(context, {buffer});
        source.connect(context.destination);
        source.start(this.#next / CARD_RATE);
        this.#next += buffer.length;
    }
}
