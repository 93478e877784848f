//! Web addresses that hold a position, as analysis boards and editors make them.

use percent_encoding::percent_decode_str;

/// The FEN in an address, in its path or in its query.
///
/// ```
/// let address = "https://example.org/board?fen=k7%2F8%2F1K6%2F8%2F8%2F8%2F8%2F7R+w+-+-&flip=1";
/// assert_eq!(keymove_formats::fen_in_address(address).unwrap(), "k7/8/1K6/8/8/8/8/7R w - -");
/// ```
pub fn fen_in_address(text: &str) -> Option<String> {
    let text = text.trim();
    let host = text.split('/').next().filter(|it| it.starts_with("http") || it.contains('.'))?;
    if host.starts_with('.') || host.contains(char::is_whitespace) {
        return None;
    }
    let decoded = percent_decode_str(text).decode_utf8_lossy().replace(['_', '+'], " ");
    decoded.split(['?', '&', '=', '#']).find_map(|part| {
        let (path, fields) = part.split_once(' ').unwrap_or((part, ""));
        let mut ranks = Vec::from_iter(path.trim_end_matches('/').rsplit('/').take(8));
        ranks.reverse();
        let is_rank =
            |it: &&str| !it.is_empty() && it.chars().all(|c| "12345678KQRBNPkqrbnp".contains(c));
        (ranks.len() == 8 && ranks.iter().all(is_rank)).then(|| {
            format!("{} {}", ranks.join("/"), fields.trim_end_matches('/')).trim_end().to_owned()
        })
    })
}

/// The moves in an address's query.
pub(crate) fn moves_in_address(text: &str) -> Option<String> {
    let mut pairs = text.split_once('?')?.1.split(['&', '#']);
    let moves = pairs.find_map(|pair| pair.strip_prefix("moves="))?.replace(['_', '+'], " ");
    Some(percent_decode_str(&moves).decode_utf8_lossy().into())
}
