//! Pictures without a window.

use super::{Gpu, Renderer};
use crate::error::{Error, Result};
use crate::limits;
use crate::view::DrawList;
use glam::{Mat4, UVec2, Vec2};
use std::io::{self, Write};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// A larger picture is drawn in pieces: whole, with four samples a pixel, it could take gigabytes.
const TILE_SIDE: u32 = 2048;

/// Rows of sRGB pixels, from the top.
pub(crate) struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn write_png(&self, out: &mut impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}

pub(crate) struct Camcorder {
    gpu: Gpu,
    renderer: Renderer,
    size: UVec2,
    tile: wgpu::TextureView,
}

impl Camcorder {
    pub fn new([width, height]: [u64; 2]) -> Result<Self> {
        if width.max(height) > limits::PIXELS_A_SIDE.into() {
            return Err(Error::at(
                "--size",
                format_args!("the limit is {} pixels a side", limits::PIXELS_A_SIDE),
            ));
        }
        let size = UVec2::new(width as u32, height as u32);
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = Gpu::new(&instance, None)?;
        let renderer = Renderer::new(&gpu, FORMAT, gpu.best_samples(FORMAT));
        let tile = gpu.texture(
            size.min(UVec2::splat(TILE_SIDE)).into(),
            FORMAT,
            1,
            wgpu::TextureUsages::COPY_SRC,
        );
        Ok(Self { gpu, renderer, size, tile })
    }

    /// Lines keep their share of the picture as it grows.
    fn pixels_per_point(&self) -> f32 {
        (self.size.min_element() as f32 / 720.0).max(0.8)
    }

    pub fn size_in_points(&self) -> Vec2 {
        self.size.as_vec2() / self.pixels_per_point()
    }

    pub fn take(&mut self, mut list: DrawList) -> Result<Picture> {
        let (size, whole) = (self.size, list.clip_from_stage);
        let tile = size.min(UVec2::splat(TILE_SIDE));
        let mut pixels = vec![[0; 3]; size.x as usize * size.y as usize];
        for top in (0..size.y).step_by(tile.y as usize) {
            for left in (0..size.x).step_by(tile.x as usize) {
                let middle =
                    (UVec2::new(left, top).as_vec2() + 0.5 * tile.as_vec2()) / size.as_vec2();
                let (middle, half) =
                    ((2.0 * middle - 1.0) * Vec2::new(1.0, -1.0), tile.as_vec2() / size.as_vec2());
                list.part = [middle.x, middle.y, half.x, half.y];
                list.clip_from_stage = Mat4::from_scale(half.recip().extend(1.0))
                    * Mat4::from_translation(-middle.extend(0.0))
                    * whole;
                let rows = self.draw_tile(&list)?;
                for (row, drawn) in pixels
                    .chunks_mut(size.x as usize)
                    .skip(top as usize)
                    .zip(rows.chunks(rows.len() / tile.y as usize))
                {
                    for (pixel, [red, green, blue, _]) in
                        row[left as usize..].iter_mut().zip(&drawn[..tile.x as usize])
                    {
                        *pixel = [*red, *green, *blue];
                    }
                }
            }
        }
        Ok(Picture { size, pixels })
    }

    /// The tile's rows, each padded at its end.
    fn draw_tile(&mut self, list: &DrawList) -> Result<Vec<[u8; 4]>> {
        let (gpu, texture) = (&self.gpu, self.tile.texture());
        let row_bytes = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (row_bytes * texture.height()).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let pixels_per_point = self.pixels_per_point();
        self.renderer.draw(gpu, &mut encoder, &self.tile, pixels_per_point, list);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| gpu.error(error))?;
        gpu.check()?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| gpu.error(error))?;
        Ok(bytes.as_chunks().0.to_vec())
    }
}
