//! Digests and random ids, as hexadecimal text.

pub fn sha256(bytes: &[u8]) -> String {
    hex(&<sha2::Sha256 as sha2::Digest>::digest(bytes))
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `N` bytes that no one can guess.
pub fn random_hex<const N: usize>() -> std::io::Result<String> {
    let mut random = [0; N];
    getrandom::fill(&mut random).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(hex(&random))
}
