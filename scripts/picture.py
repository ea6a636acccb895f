"""Draws a pyte screen as a terminal would. Needs Pillow and DejaVu Sans Mono."""

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT = 10, 20
FONTS = {False: ImageFont.truetype("DejaVuSansMono.ttf", 16), True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16)}

# Terminals draw blocks and lines themselves, so that they meet. Left, top, right and bottom in eighths.
BLOCKS = {"▀": (0, 0, 8, 4), "▌": (0, 0, 4, 8), "▐": (4, 0, 8, 8), "▗": (4, 4, 8, 8), "▖": (0, 4, 4, 8), "▝": (4, 0, 8, 4), "▘": (0, 0, 4, 4)}
BLOCKS.update({block: (0, 7 - index, 8, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")})
# The index of a line has one bit for each arm: left, right, up, down.
LINES = {1: " ╴╶─╵╯╰┴╷╮╭┬│┤├┼", 3: " ╸╺━╹┛┗┻╻┓┏┳┃┫┣╋"}


def draw(screen, ink="#d0d0d0", paper="#101010"):
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT), paper)
    canvas = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            fg = ink if cell.fg == "default" else "#" + cell.fg
            bg = paper if cell.bg == "default" else "#" + cell.bg
            draw_cell(canvas, column * CELL_WIDTH, row * CELL_HEIGHT, cell, *((bg, fg) if cell.reverse else (fg, bg)))
    return image


def draw_cell(canvas, x, y, cell, fg, bg):
    def fill(left, top, right, bottom, colour):
        canvas.rectangle([x + left, y + top, x + right - 1, y + bottom - 1], colour)

    fill(0, 0, CELL_WIDTH, CELL_HEIGHT, bg)
    if cell.underscore:
        fill(0, CELL_HEIGHT - 2, CELL_WIDTH, CELL_HEIGHT - 1, fg)
    if not cell.data.strip():
        return
    if cell.data in BLOCKS:
        sides = zip(BLOCKS[cell.data], [CELL_WIDTH, CELL_HEIGHT] * 2)
        return fill(*(eighths * side // 8 for eighths, side in sides), fg)
    for weight, glyphs in LINES.items():
        if cell.data in glyphs:
            left, top = (CELL_WIDTH - weight) // 2, (CELL_HEIGHT - weight) // 2
            right, bottom = left + weight, top + weight
            arms = [(0, top, right, bottom), (left, top, CELL_WIDTH, bottom), (left, 0, right, bottom), (left, top, right, CELL_HEIGHT)]
            for bit, arm in enumerate(arms):
                if glyphs.index(cell.data) >> bit & 1:
                    fill(*arm, fg)
            return
    canvas.text((x, y), cell.data, fg, FONTS[cell.bold])
