//! Text as editors, shells and spreadsheets save it: UTF-8, UTF-16 or Latin-1.

use skerries::Result;
use skerries::internal::memory;

const BOM: char = '\u{feff}';

/// The text in `bytes`, without a byte order mark. What is not UTF-16 or UTF-8 is taken for Latin-1.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<String> {
    let afford_copy = |bytes: &[u8]| memory::afford("reading it", bytes.len() as u64, 2 * bytes.len() as u64);
    if let Some(unit) = utf16(&bytes) {
        afford_copy(&bytes)?;
        let (pairs, odd) = bytes.as_chunks();
        // Half a character is not dropped, as it may be all that shows that the file was cut short.
        let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(|decoded| decoded.ok());
        let characters = characters.chain(odd.iter().map(|_| None));
        let characters = characters.map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER));
        return Ok(characters.skip_while(|&character| character == BOM).collect());
    }
    if bytes.starts_with(BOM.encode_utf8(&mut [0; 3]).as_bytes()) {
        bytes.drain(..BOM.len_utf8());
    }
    String::from_utf8(bytes).or_else(|error| {
        afford_copy(error.as_bytes())?;
        Ok(error.as_bytes().iter().copied().map(char::from).collect())
    })
}

/// How to read two bytes, if the text is UTF-16. Without a mark, it is known by its many zero bytes.
fn utf16(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let (head, _) = bytes[..bytes.len().min(512)].as_chunks();
    [u16::from_le_bytes as fn(_) -> _, u16::from_be_bytes].into_iter().find(|unit| {
        let units = head.iter().copied().map(unit);
        let ascii = units.clone().filter(|unit| matches!(unit, 0x09 | 0x0a | 0x0d | 0x20..0x7f)).count();
        units.clone().next() == Some(BOM as u16) || 2 * ascii > head.len()
    })
}
