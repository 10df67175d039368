//! From digits to sheets.

use super::MAX_PAGES;
use super::comment::unescape;
use super::link::Digits;
use super::page::Flags;
use super::sheet::{GREY, Mino, Sheet, WIDTH};
use crate::error::{Error, ErrorKind, Result};

/// A fumen that has been checked to its end.
pub(super) struct Fumen<'a> {
    digits: Digits<'a>,
    pages: usize,
}

impl<'a> Fumen<'a> {
    /// Finds and checks the first fumen in `text`. It keeps no page, so a fumen with too many is
    /// refused at little cost.
    pub fn find(text: &'a str) -> Result<Self> {
        let digits = Digits::find(text)?;
        let mut reader = Reader::new(&digits, false);
        // The pages so far, if what follows them could be the words of a sentence.
        let mut stop = None;
        let error = loop {
            if reader.page == MAX_PAGES {
                reader.page += 1;
                break reader
                    .refuse(reader.index, &format!("a fumen has at most {MAX_PAGES} pages"));
            }
            if let Err(error) = reader.next() {
                break error;
            }
            stop = (reader.repeats == 0 && digits.may_end(reader.index)).then_some(reader.page);
            if let Some(pages) = stop.filter(|_| reader.index == digits.count) {
                return Ok(Self { digits, pages });
            }
        };
        stop.map(|pages| Self { digits, pages }).ok_or(error)
    }

    pub fn pages(&self) -> usize {
        self.pages
    }

    /// Gives `take` each of the first `most` pages.
    pub fn read(&self, most: usize, mut take: impl FnMut(&Sheet) -> Result<()>) -> Result<()> {
        let mut reader = Reader::new(&self.digits, true);
        (0..self.pages.min(most)).try_for_each(|_| reader.next().and_then(|()| take(&reader.sheet)))
    }
}

struct Reader<'a> {
    digits: &'a Digits<'a>,
    /// The index of the next digit.
    index: usize,
    /// The number of the page that is in `sheet`, from 1.
    page: usize,
    sheet: Sheet,
    /// The pages still to come that store no field.
    repeats: usize,
    keeps_comments: bool,
}

impl<'a> Reader<'a> {
    fn new(digits: &'a Digits<'a>, keeps_comments: bool) -> Self {
        Self { digits, index: 0, page: 0, sheet: Sheet::default(), repeats: 0, keeps_comments }
    }

    #[cold]
    fn refuse(&self, index: usize, reason: &str) -> Error {
        let offset = self.digits.offset(index);
        ErrorKind::Parse.because(format!("page {}, offset {offset}: {reason}", self.page))
    }

    /// The next `length` digits, which belong to `part` of the page.
    #[inline]
    fn number(&mut self, length: usize, part: &str) -> Result<usize> {
        let number = self.digits.number(self.index, length).ok_or_else(|| self.cut(part))?;
        self.index += length;
        Ok(number)
    }

    #[cold]
    fn cut(&self, part: &str) -> Error {
        let reason = match self.digits.intruder() {
            Some(c) => format!("{c:?} is not a digit of a fumen, and its {part} is not complete"),
            None => format!("the fumen is cut short in the page's {part}"),
        };
        self.refuse(self.digits.count, &reason)
    }

    fn next(&mut self) -> Result<()> {
        if self.page > 0 {
            self.sheet.turn(self.digits.rows);
        }
        self.page += 1;
        match self.repeats.checked_sub(1) {
            Some(repeats) => self.repeats = repeats,
            None => self.read_field()?,
        }
        if self.read_action()? {
            self.read_comment()?;
        }
        Ok(())
    }

    fn read_field(&mut self) -> Result<()> {
        let (rows, size) = (self.digits.rows, self.digits.rows * WIDTH);
        let mut done = 0;
        while done < size {
            let (start, run) = (self.index, self.number(2, "field")?);
            let (change, length) = ((run / size) as u8, run % size + 1);
            // Some published fumens end their last run one cell late, and other readers take them.
            let spare = usize::from(change == GREY && length > WIDTH);
            if done + length > size + spare {
                return Err(self.refuse(start, &format!("the field has more than {size} cells")));
            }
            if change != GREY {
                for place in done..done + length {
                    let cell = &mut self.sheet.cells[rows - 1 - place / WIDTH][place % WIDTH];
                    *cell = (*cell + change).wrapping_sub(GREY);
                    if *cell > GREY {
                        return Err(self.refuse(start, "a cell of the field has no such colour"));
                    }
                }
            } else if length == size {
                self.repeats = self.number(1, "field")?;
            }
            done += length;
        }
        Ok(())
    }

    /// Reads a page's piece and flags, and returns whether a comment follows.
    fn read_action(&mut self) -> Result<bool> {
        let (start, rows) = (self.index, self.digits.rows);
        let action = self.number(3, "piece")?;
        let (place, bits) = (action / 32 % (rows * WIDTH), action / 32 / (rows * WIDTH));
        if bits >= 32 {
            return Err(self.refuse(start, "the page has flags that do not exist"));
        }
        let anchor = ((place % WIDTH) as i8, (rows - place / WIDTH) as i8 - 2);
        let mino = (action % 8 > 0).then(|| Mino::at((action % 8) as u8, action / 8 % 4, anchor));
        if let Some(mino) = mino.filter(|mino| !mino.is_on_the_field()) {
            return Err(self.refuse(start, &format!("the {} is off the field", mino.piece)));
        }
        let [rise, mirror, colour, comment, loose] = [1, 2, 4, 8, 16].map(|bit| bits & bit != 0);
        let colour = if self.page == 1 { colour } else { self.sheet.flags.colour };
        (self.sheet.mino, self.sheet.flags) = (mino, Flags { lock: !loose, rise, mirror, colour });
        Ok(comment)
    }

    fn read_comment(&mut self) -> Result<()> {
        let length = self.number(2, "comment")?;
        let mut escaped = Vec::new();
        for done in (0..length).step_by(4) {
            let (start, mut group) = (self.index, self.number(5, "comment")?);
            let is_too_large = group >= 96_usize.pow(4);
            for _ in done..length.min(done + 4) {
                if is_too_large || group % 96 == 95 {
                    return Err(
                        self.refuse(start, "the comment has a character that does not exist")
                    );
                }
                escaped.extend(self.keeps_comments.then_some((group % 96) as u8 + b' '));
                group /= 96;
            }
        }
        self.sheet.comment = unescape(&escaped).as_str().into();
        Ok(())
    }
}
