// The stage: one or two panes that look at the same place through one camera. It knows pictures and
// pixels, and nothing of frames.
'use strict';

/**
 * What a pane shows: a picture, or else words on why there is none.
 * @typedef {object} Pane
 * @property {string[]} captions At the left, and at the right.
 * @property {Picture} [picture]
 * @property {Picture} [wiped] Shown in its place to the right of the wipe.
 * @property {boolean} [derived] Its colours are not a frame's, so their values mean nothing.
 * @property {Child[]} [words]
 */

const ZOOM_LIMIT = 128;
const GRID_ZOOM = 12;
const VALUES_ZOOM = 56;
const DRAG_THRESHOLD = 4;
const WIPE_REACH = 12;
const BOX_MARGIN = 4;

class Stage {
    /** @param {() => void} onChange Told when the camera or the pixel in focus has changed. */
    constructor(onChange) {
        this.onChange = onChange;
        this.element = byId('stage');
        this.figures = [...this.element.querySelectorAll('figure')];
        this.canvases = [...this.element.querySelectorAll('canvas')];
        this.wipe = /** @type {HTMLInputElement} */ (byId('wipe'));
        /** @type {Pane[]} */
        this.panes = [];
        this.size = {width: 1, height: 1};
        /** @type {{zoom: number, x: number, y: number} | undefined} With none, the picture fits. */
        this.aim = undefined;
        /** @type {Rect | undefined} */
        this.box = undefined;
        /** @type {Point | undefined} */
        this.chosen = undefined;
        /** @type {Point | undefined} */
        this.hovered = undefined;
        this.wipe.oninput = () => this.draw();
        new ResizeObserver(() => this.draw()).observe(this.element);
        for (const canvas of this.canvases) this.listen(canvas);
    }

    /**
     * @param {Pane[]} panes
     * @param {Picture[]} pictures All that must fit, whether they are showing now or not.
     * @param {Rect | undefined} box To be outlined.
     */
    show(panes, pictures, box) {
        this.panes = panes;
        this.box = box;
        if (pictures.length > 0) {
            this.size = {width: Math.max(...pictures.map(p => p.pixels.width)),
                         height: Math.max(...pictures.map(p => p.pixels.height))};
        }
        this.wipe.hidden = !panes[0]?.wiped;
        this.figures.forEach((figure, i) => {
            const [, caption, words] = /** @type {HTMLElement[]} */ ([...figure.children]);
            figure.hidden = i >= panes.length;
            words.hidden = !panes[i]?.words;
            fill(words, ...panes[i]?.words ?? []);
            fill(caption, ...(panes[i]?.captions ?? []).map(text => make('span', {}, text)));
        });
        this.draw();
    }

    /**
     * The largest zoom at which a box fits in a pane; a whole one, unless it must shrink.
     * @param {{width: number, height: number}} box
     */
    zoomFor({width, height}) {
        const {clientWidth, clientHeight} = this.canvases[0];
        const zoom = Math.min(clientWidth / width, clientHeight / height, ZOOM_LIMIT) || 1;
        return zoom > 1 ? Math.floor(zoom) : zoom;
    }

    /** The zoom, and where the picture's corner lies in a pane. */
    get camera() {
        const {width, height} = this.size;
        const {zoom, x, y} = this.aim ?? {zoom: this.zoomFor(this.size), x: width / 2, y: height / 2};
        const {clientWidth, clientHeight} = this.canvases[0];
        return {zoom, x, y, left: Math.round(clientWidth / 2 - x * zoom),
                top: Math.round(clientHeight / 2 - y * zoom)};
    }

    /**
     * Puts a point in the middle. A zoom that would show everything fits the picture instead.
     * @param {number} zoom
     * @param {number} x
     * @param {number} y
     */
    look(zoom, x, y) {
        const {width, height} = this.size;
        this.aim = zoom <= this.zoomFor(this.size)
            ? undefined : {zoom, x: clamp(x, 0, width), y: clamp(y, 0, height)};
        this.draw();
    }

    /**
     * Zooms to the next power of two.
     * @param {number} direction 1 or -1.
     * @param {Point} [anchor] It stays where it is. With none, the chosen pixel is centred.
     */
    zoomBy(direction, anchor) {
        const {zoom, x, y} = this.camera, power = Math.log2(zoom);
        const next = Math.min(2 ** (direction > 0 ? Math.floor(power) + 1 : Math.ceil(power) - 1), ZOOM_LIMIT);
        if (anchor)
            this.look(next, anchor.x + (x - anchor.x) * zoom / next, anchor.y + (y - anchor.y) * zoom / next);
        else if (this.chosen)
            this.look(next, this.chosen.x + 0.5, this.chosen.y + 0.5);
        else
            this.look(next, x, y);
    }

    /**
     * Zooms to a difference's box; or, if the camera is that close already, to its first pixel.
     * @param {Rect} box
     * @param {Point} first
     */
    find(box, first) {
        const zoom = this.zoomFor({width: box.width * 1.2 + 16, height: box.height * 1.2 + 16});
        this.chosen = first;
        this.hovered = undefined;
        if (zoom > this.camera.zoom || this.camera.zoom >= VALUES_ZOOM && zoom < VALUES_ZOOM)
            this.look(zoom, box.x + box.width / 2, box.y + box.height / 2);
        else
            this.look(ZOOM_LIMIT / 2, first.x + 0.5, first.y + 0.5);
    }

    /**
     * Moves the chosen pixel, which the camera follows.
     * @param {number} right
     * @param {number} down
     */
    nudge(right, down) {
        const camera = this.camera, from = this.chosen ?? camera;
        const x = clamp(Math.floor(from.x) + right, 0, this.size.width - 1);
        const y = clamp(Math.floor(from.y) + down, 0, this.size.height - 1);
        this.chosen = {x, y};
        this.hovered = undefined;
        this.look(camera.zoom, x + 0.5, y + 0.5);
    }

    /** @param {MouseEvent} event */
    pointAt(event) {
        const {zoom, left, top} = this.camera;
        return {x: (event.offsetX - left) / zoom, y: (event.offsetY - top) / zoom};
    }

    /** @param {MouseEvent} event */
    pixelAt(event) {
        const {x, y} = this.pointAt(event);
        const inside = x >= 0 && y >= 0 && x < this.size.width && y < this.size.height;
        return inside ? {x: Math.floor(x), y: Math.floor(y)} : undefined;
    }

    /** @param {HTMLCanvasElement} canvas */
    listen(canvas) {
        /** @type {{from: PointerEvent, x: number, y: number, wiping: boolean, moved: boolean} | undefined} */
        let drag;
        canvas.onpointerdown = event => {
            const near = Math.abs(event.offsetX - this.wipe.valueAsNumber * canvas.clientWidth) < WIPE_REACH;
            drag = {from: event, ...this.camera, wiping: !this.wipe.hidden && (near || !this.aim), moved: false};
            canvas.setPointerCapture(event.pointerId);
        };
        canvas.onpointermove = event => {
            const right = drag ? event.x - drag.from.x : 0, down = drag ? event.y - drag.from.y : 0;
            if (drag && Math.hypot(right, down) > DRAG_THRESHOLD) drag.moved = true;
            this.hovered = drag?.moved ? undefined : this.pixelAt(event);
            const {zoom} = this.camera;
            if (drag?.moved && drag.wiping) this.wipe.valueAsNumber = event.offsetX / canvas.clientWidth;
            if (drag?.moved && !drag.wiping) this.look(zoom, drag.x - right / zoom, drag.y - down / zoom);
            else this.draw();
        };
        canvas.onpointerup = event => {
            if (drag && !drag.moved) this.chosen = this.pixelAt(event);
            drag = undefined;
            this.draw();
        };
        canvas.onpointerleave = () => {
            drag = this.hovered = undefined;
            this.draw();
        };
        canvas.ondblclick = event => this.zoomBy(event.shiftKey ? -1 : 1, this.pointAt(event));
        let turned = 0;
        canvas.addEventListener('wheel', event => {
            if (!event.ctrlKey && !event.metaKey) return;
            event.preventDefault();
            turned += event.deltaY; // A pinch comes in many small turns.
            if (Math.abs(turned) < 40) return;
            this.zoomBy(-Math.sign(turned), this.pointAt(event));
            turned = 0;
        }, {passive: false});
    }

    draw() {
        this.element.classList.toggle('zoomed', this.aim !== undefined);
        // A pane may be a fraction wide. A canvas that was stretched to fill it would blur its pixels.
        const room = this.figures[0].getBoundingClientRect();
        const across = Math.floor(room.width * devicePixelRatio);
        const down = Math.max(Math.floor((room.height - this.canvases[0].offsetTop) * devicePixelRatio), 0);
        const width = across / devicePixelRatio, height = down / devicePixelRatio;
        this.panes.forEach((pane, i) => {
            const canvas = this.canvases[i];
            if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, {width: across, height: down});
            Object.assign(canvas.style, {width: `${width}px`, height: `${height}px`});
            const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
            pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
            pen.clearRect(0, 0, width, height);
            const edge = pane.wiped ? Math.round(this.wipe.valueAsNumber * width) : width;
            if (pane.picture) this.drawPicture(pen, pane.picture, 0, edge, !pane.derived);
            if (pane.wiped) this.drawPicture(pen, pane.wiped, edge, width, true);
            if (pane.wiped) outline(pen, edge, -4, 0, height + 8, '#fff');
            if (pane.picture) this.drawMarks(pen);
        });
        this.onChange();
    }

    /**
     * Draws the part of a picture that lies between two edges of the pane.
     * @param {CanvasRenderingContext2D} pen
     * @param {Picture} picture
     * @param {number} from
     * @param {number} to
     * @param {boolean} valued
     */
    drawPicture(pen, {pixels, canvas}, from, to, valued) {
        const {zoom, left, top} = this.camera, paneHeight = pen.canvas.clientHeight;
        const x0 = clamp(Math.floor((from - left) / zoom), 0, pixels.width);
        const x1 = clamp(Math.ceil((to - left) / zoom), 0, pixels.width);
        const y0 = clamp(Math.floor(-top / zoom), 0, pixels.height);
        const y1 = clamp(Math.ceil((paneHeight - top) / zoom), 0, pixels.height);
        const x = left + x0 * zoom, y = top + y0 * zoom, width = (x1 - x0) * zoom, height = (y1 - y0) * zoom;
        pen.save();
        pen.beginPath();
        pen.rect(from, 0, to - from, paneHeight);
        pen.clip();
        pen.beginPath();
        pen.fillStyle = pen.createPattern(CHEQUERS, 'repeat') ?? '';
        pen.fillRect(Math.ceil(x), Math.ceil(y), Math.floor(width) - 1, Math.floor(height) - 1);
        pen.imageSmoothingEnabled = zoom * devicePixelRatio < 1;
        pen.imageSmoothingQuality = zoom * devicePixelRatio < 0.5 ? 'high' : 'low';
        pen.drawImage(canvas, x0, y0, x1 - x0, y1 - y0, x, y, width, height);
        pen.fillStyle = '#8884';
        for (let at = 0; zoom >= GRID_ZOOM && at < width; at += zoom) pen.fillRect(x + at, y, 1, height);
        for (let at = 0; zoom >= GRID_ZOOM && at < height; at += zoom) pen.fillRect(x, y + at, width, 1);
        if (valued && zoom >= VALUES_ZOOM) this.drawValues(pen, pixels, {x: x0, y: y0, width: x1 - x0, height: y1 - y0});
        pen.restore();
    }

    /**
     * @param {CanvasRenderingContext2D} pen
     * @param {ImageData} pixels
     * @param {Rect} part
     */
    drawValues(pen, pixels, part) {
        const {zoom, left, top} = this.camera;
        pen.font = '11px monospace';
        pen.textAlign = 'center';
        pen.textBaseline = 'middle';
        for (let y = part.y; y < part.y + part.height; y++) {
            for (let x = part.x; x < part.x + part.width; x++) {
                const [red, green, , alpha] = pixels.data.subarray(pixelOffset(pixels, x, y));
                pen.fillStyle = red + 2 * green > 380 || alpha < 128 ? '#000' : '#fff';
                pen.fillText(pixelColor(pixels, {x, y}).slice(1), left + (x + 0.5) * zoom, top + (y + 0.5) * zoom);
            }
        }
    }

    /** @param {CanvasRenderingContext2D} pen */
    drawMarks(pen) {
        const {zoom, left, top} = this.camera, {box, chosen} = this;
        if (box) {
            outline(pen, left + box.x * zoom - BOX_MARGIN, top + box.y * zoom - BOX_MARGIN,
                    box.width * zoom + 2 * BOX_MARGIN, box.height * zoom + 2 * BOX_MARGIN, '#ff3b5c');
        }
        if (chosen) outline(pen, left + chosen.x * zoom - 1, top + chosen.y * zoom - 1, zoom + 2, zoom + 2, '#fff');
    }
}

/**
 * Strokes a rectangle so that it shows on any colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {string} color
 */
function outline(pen, x, y, width, height, color) {
    for (const [lineWidth, strokeStyle] of [[3, '#000a'], [1, color]]) {
        Object.assign(pen, {lineWidth, strokeStyle});
        pen.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, Math.round(width), Math.round(height));
    }
}

/** What shows through transparent pixels. */
const CHEQUERS = (() => {
    const pixels = new ImageData(16, 16);
    pixels.data.forEach((_, i) => pixels.data[i] = i % 4 === 3 ? 255 : (i >> 5 ^ i >> 9) & 1 ? 170 : 200);
    return new Picture(pixels).canvas;
})();
