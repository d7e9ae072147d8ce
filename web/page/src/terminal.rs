//! Lays output out as a terminal would: `\r` goes back, and ANSI escapes colour the text or clear it.

use darn_protocol::{Output, Stream};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub colour: Option<Colour>,
    pub background: Option<Colour>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// One of the eight that the theme defines.
    Named(u8),
    Rgb(u8, u8, u8),
}

/// Text that was written in one go, and looks alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stretch {
    /// Of its first byte in the console.
    pub offset: usize,
    pub text: String,
    pub stream: Stream,
    pub style: Style,
    /// Whether it comes after the time cursor.
    pub is_future: bool,
}

#[derive(Clone, Copy)]
struct Cell {
    character: char,
    offset: usize,
    stream: Stream,
    style: Style,
}

#[derive(Default)]
struct Terminal {
    cells: Vec<Cell>,
    /// Where the last line starts, and where the next character goes.
    line: usize,
    position: usize,
    style: Style,
}

/// The first `most` bytes, as they looked once `now` had been written, and then the rest as far as it leaves that alone.
pub fn lay_out(output: &[Output], now: usize, most: usize) -> Vec<Stretch> {
    let characters = output.iter().flat_map(|piece| piece.text.chars().map(|character| (character, piece.stream)));
    let mut characters = characters.scan(0, |next, (character, stream)| {
        let offset = std::mem::replace(next, *next + character.len_utf8());
        (offset < most).then_some((character, offset, stream))
    });
    let mut terminal = Terminal::default();
    while let Some((character, offset, stream)) = characters.next() {
        let is_kept = |cell: &Cell| offset >= now && cell.offset < now;
        match character {
            '\r' => terminal.position = terminal.line,
            '\u{8}' => terminal.position = terminal.position.saturating_sub(1).max(terminal.line),
            '\u{1b}' => {
                let mut parameters = String::new();
                let mut rest = characters.by_ref().map(|(character, ..)| character);
                let is_control = rest.next() == Some('[');
                let command = rest
                    .take_while(|_| is_control)
                    .inspect(|&it| parameters.push(it))
                    .find(|it| ('@'..='~').contains(it));
                parameters.pop();
                match (command, &*parameters) {
                    (Some('m'), _) => terminal.style.apply(&parameters),
                    (Some('J'), "2" | "3") if terminal.cells.iter().any(is_kept) => break,
                    (Some('J'), "2" | "3") => terminal = Terminal { style: terminal.style, ..Terminal::default() },
                    (Some('K'), _) if !terminal.cells[terminal.line..].iter().any(is_kept) => {
                        terminal.position = if parameters == "2" { terminal.line } else { terminal.position };
                        terminal.cells.truncate(terminal.position);
                    }
                    _ => {}
                }
            }
            _ => {
                let cell = Cell { character, offset, stream, style: terminal.style };
                match terminal.cells.get_mut(terminal.position).filter(|_| character != '\n') {
                    Some(old) if is_kept(old) => {}
                    Some(old) => *old = cell,
                    None => terminal.cells.push(cell),
                }
                terminal.position += 1;
                if character == '\n' {
                    (terminal.line, terminal.position) = (terminal.cells.len(), terminal.cells.len());
                }
            }
        }
    }
    let continues = |a: &Cell, b: &Cell| {
        a.offset + a.character.len_utf8() == b.offset && (a.stream, a.style) == (b.stream, b.style) && b.offset != now
    };
    let stretch = |cells: &[Cell]| {
        let Cell { offset, stream, style, .. } = cells[0];
        Stretch {
            offset,
            text: cells.iter().map(|cell| cell.character).collect(),
            stream,
            style,
            is_future: offset >= now,
        }
    };
    terminal.cells.chunk_by(continues).map(stretch).collect()
}

impl Style {
    /// ECMA-48's "select graphic rendition".
    fn apply(&mut self, parameters: &str) {
        let mut numbers = parameters.split([';', ':']).map(|number| number.parse::<u8>().unwrap_or(0));
        while let Some(number) = numbers.next() {
            match number {
                0 => *self = Self::default(),
                1 | 22 => self.is_bold = number == 1,
                3 | 23 => self.is_italic = number == 3,
                4 | 24 => self.is_underlined = number == 4,
                30..=37 | 90..=97 => self.colour = Some(Colour::Named(number % 10)),
                40..=47 | 100..=107 => self.background = Some(Colour::Named(number % 10)),
                38 => self.colour = Colour::extended(&mut numbers),
                48 => self.background = Colour::extended(&mut numbers),
                39 => self.colour = None,
                49 => self.background = None,
                _ => {}
            }
        }
    }
}

impl Colour {
    fn extended(numbers: &mut impl Iterator<Item = u8>) -> Option<Self> {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        Some(match (numbers.next()?, numbers.next()?) {
            (2, red) => Self::Rgb(red, numbers.next()?, numbers.next()?),
            (_, named @ ..16) => Self::Named(named % 8),
            (_, cube @ ..232) => Self::Rgb(level((cube - 16) / 36), level((cube - 16) / 6 % 6), level((cube - 16) % 6)),
            (_, grey) => Self::Rgb(8 + 10 * (grey - 232), 8 + 10 * (grey - 232), 8 + 10 * (grey - 232)),
        })
    }

    pub fn css(self) -> String {
        match self {
            Self::Named(number) => format!("var(--ansi-{number})"),
            Self::Rgb(red, green, blue) => format!("rgb({red} {green} {blue})"),
        }
    }
}
