//! Boards in other programs' notations: the diagrams of two wikis, and TETR.IO's maps.

use super::alphabet::Alphabet;
use super::{Row, Typed};
use crate::error::{Result, quoted};
use crate::formats::text::{at_line, is_blank, line_at, lines};

/// The marks with which a diagram opens and closes.
const DIAGRAMS: [(&str, &str); 2] = [("<playfield>", "</playfield>"), ("{{pfstart}}", "{{pfend}}")];

/// Cells elsewhere, but on a wiki a ghost or a row that clears, and labels.
const ANNOTATIONS: [char; 3] = ['-', '0', '1'];

const MAP_WIDTH: usize = 10;
const MAP_CELLS: usize = 400;

/// Reads the diagram in `text`, if there is one. Words around it are skipped.
pub(super) fn read_wiki(text: &str, alphabet: Alphabet<'_>) -> Result<Option<Typed>> {
    let lower = text.to_ascii_lowercase();
    let mut opens = DIAGRAMS.iter().flat_map(|&(open, close)| {
        lower.match_indices(open).map(move |(offset, _)| (offset + open.len(), close))
    });
    let (start, end) = match (opens.next(), opens.next()) {
        (Some(_), Some((second, _))) => {
            return Err(at_line(line_at(text, second), "a second diagram begins; give only one"));
        }
        (Some((start, close)), None) => {
            let cut = || at_line(line_at(text, start), format!("the diagram has no {close}"));
            (start, start + lower[start..].find(close).ok_or_else(cut)?)
        }
        _ => match lower.find("{{pfrow") {
            Some(start) => (start, lower.rfind("}}").map_or(text.len(), |end| start.max(end + 2))),
            None => return Ok(None),
        },
    };
    let numbered = |start, end| (line_at(text, start)..).zip(lines(&lower[start..end]));
    let mut outside = numbered(0, start).chain(numbered(end, text.len()));
    let is_data = |line: &str| line.contains("{{pfrow") || alphabet.has_row(line);
    if let Some((number, _)) = outside.find(|(_, line)| is_data(line)) {
        return Err(at_line(number, "this row is outside the diagram"));
    }
    let (mut rows, has_templates) = (Vec::new(), lower[start..end].contains("{{"));
    for (line, text) in numbered(start, end) {
        for part in parts(text, has_templates, alphabet).take(alphabet.height() + 1) {
            let unknown =
                || at_line(line, format!("{} is not a row of single cells", quoted(part)));
            let symbols = match has_templates {
                true => template_cells(part, alphabet).ok_or_else(unknown)?,
                false => part.replace(' ', ".").chars().collect(),
            };
            if let Some(mark) = symbols.iter().find(|symbol| ANNOTATIONS.contains(symbol)) {
                let message = "marks a cell that may be filled or empty; write G or a dot";
                return Err(at_line(line, format!("{mark:?} in a wiki's diagram {message}")));
            }
            rows.push(Row { line, symbols });
        }
        if rows.len() > alphabet.height() {
            break;
        }
    }
    Ok(Some(Typed { rows, ..Typed::default() }))
}

/// The rows on one `line` of a diagram. A page that is copied may have them all on one.
fn parts<'a>(
    line: &'a str,
    has_templates: bool,
    alphabet: Alphabet<'_>,
) -> Box<dyn Iterator<Item = &'a str> + 'a> {
    let is_there = |part: &&str| !part.is_empty();
    if has_templates {
        Box::new(
            line.split_inclusive("}}").map(|part| part.trim_matches(is_blank)).filter(is_there),
        )
    } else if line.chars().count() == alphabet.width {
        Box::new(std::iter::once(line))
    } else {
        Box::new(line.split(is_blank).filter(is_there))
    }
}

/// The cells of a `template` such as `{{pfrow|g| | |g}}`, which may have one bar too many.
fn template_cells(template: &str, alphabet: Alphabet<'_>) -> Option<Vec<char>> {
    let cells = template.strip_prefix("{{pfrow")?.strip_suffix("}}")?.trim_start();
    if cells.trim() == "blank" {
        return Some(vec!['.'; alphabet.width]);
    }
    let mut cells: Vec<_> = cells.strip_prefix('|')?.splitn(99, '|').map(str::trim).collect();
    if cells.len() == alphabet.width + 1 {
        cells.pop_if(|last| last.is_empty());
    }
    let cell = |text: &&str| if text.is_empty() { Some('.') } else { text.parse().ok() };
    cells.iter().map(cell).collect()
}

/// Reads `text` if it is a map: 400 cells from the top left, and perhaps `?queue` and `?held`.
pub(super) fn read_map(line: usize, text: &str, alphabet: Alphabet<'_>) -> Result<Option<Typed>> {
    let mut parts = text.trim_matches(['"', '\'']).splitn(3, '?');
    let cells = parts.next().unwrap_or_default();
    if cells.len() != MAP_CELLS
        || !cells.bytes().all(|c| c.is_ascii_alphabetic() || b"_#@".contains(&c))
    {
        return Ok(None);
    }
    if alphabet.width != MAP_WIDTH {
        let message = format!(
            "a map is {MAP_WIDTH} columns wide, but the rules' width is {}",
            alphabet.width
        );
        return Err(at_line(line, message));
    }
    let symbols: Vec<char> = cells.replace('@', "#").chars().collect();
    let rows = symbols.chunks(MAP_WIDTH).skip_while(|row| *row == ['_'; MAP_WIDTH]);
    let rows = rows.map(|row| Row { line, symbols: row.into() }).collect();
    let [queue, held] =
        [(); 2].map(|()| parts.next().unwrap_or_default().replace(',', "").to_uppercase());
    if held.len() > 1 || !queue.chars().chain(held.chars()).all(|c| "IJLOSTZ".contains(c)) {
        let pieces = quoted(&format!("?{queue}?{held}"));
        return Err(at_line(line, format!("{pieces} is not a map's queue and held piece")));
    }
    let (first, rest) = queue.split_at(queue.len().min(1));
    let has_pieces = !(queue.is_empty() && held.is_empty());
    let comment = if has_pieces { format!("#Q=[{held}]({first}){rest}") } else { String::new() };
    Ok(Some(Typed { rows, comment, ..Typed::default() }))
}
