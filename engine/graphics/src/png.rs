use darn_protocol::{Picture, Screen};

/// The transparent columns between two pictures.
const GAP: usize = 16;

/// A PNG file of a screen's pictures side by side: the windows, and then the image.
pub fn png(screen: &Screen) -> Result<Vec<u8>, png::EncodingError> {
    let pictures: Vec<&Picture> = screen.windows.iter().map(|window| &window.picture).chain(&screen.image).collect();
    let width = pictures.iter().map(|picture| picture.width as usize + GAP).sum::<usize>().saturating_sub(GAP);
    let height = pictures.iter().map(|picture| picture.height).max().unwrap_or(0);
    let (mut rgba, mut left) = (vec![0; width * height as usize * 4], 0);
    for picture in pictures {
        for (y, row) in picture.rgba.chunks_exact(picture.width.max(1) as usize * 4).enumerate() {
            rgba[(y * width + left) * 4..][..row.len()].copy_from_slice(row);
        }
        left += picture.width as usize + GAP;
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(file)
}
