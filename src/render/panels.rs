//! Text and panels over the picture, through egui.

use super::Gpu;
use crate::view::Label;
use egui::{Color32, Rect, vec2};

/// What egui has drawn.
pub(crate) struct Panels {
    pub shapes: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

impl Panels {
    pub fn new(
        context: &egui::Context,
        shapes: Vec<egui::epaint::ClippedShape>,
        textures: egui::TexturesDelta,
    ) -> Self {
        let pixels_per_point = context.pixels_per_point();
        Self { shapes: context.tessellate(shapes, pixels_per_point), textures, pixels_per_point }
    }
}

pub(crate) struct PanelPass(egui_wgpu::Renderer);

impl PanelPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self(egui_wgpu::Renderer::new(
            &gpu.device,
            format,
            egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
        ))
    }

    /// Draws over what `encoder` has drawn, and submits it all.
    pub fn finish(
        &mut self,
        Gpu { device, queue, .. }: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        panels: &mut Panels,
    ) {
        for (id, changes) in &panels.textures.set {
            changes.iter().for_each(|change| self.0.update_texture(device, queue, *id, change));
        }
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [view.texture().width(), view.texture().height()],
            pixels_per_point: panels.pixels_per_point,
        };
        let uploads = self.0.update_buffers(device, queue, &mut encoder, &panels.shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            })],
            ..Default::default()
        });
        self.0.render(&mut pass.forget_lifetime(), &panels.shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        panels.textures.free.iter().for_each(|id| self.0.free_texture(id));
        panels.textures.clear();
    }
}

/// Writes each label at its place in `picture`, or as near as it can without covering another.
pub(crate) fn paint_labels(painter: &egui::Painter, picture: Rect, labels: &[Label]) {
    let mut taken: Vec<Rect> = Vec::new();
    for Label { at, away, text, color: [red, green, blue] } in labels {
        let color = Color32::from_rgb(*red, *green, *blue);
        let galley = painter.layout_no_wrap(text.clone(), egui::FontId::proportional(15.0), color);
        let (size, away) = (galley.size() + vec2(8.0, 0.0), vec2(away.x, away.y));
        let first = Rect::from_center_size(
            picture.min + vec2(at.x, at.y) + away * (0.5 * size + vec2(2.0, 2.0)),
            size,
        );
        // An upright arrow runs through the place beyond its tip if another is longer, so its label stands aside.
        let first = first.translate(if away.y.abs() > 0.9 {
            vec2(0.5 * size.x + 7.0, -away.y * size.y)
        } else {
            egui::Vec2::ZERO
        });
        let shifts = [[0, 0], [0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, 1], [0, -2], [0, 2]];
        let mut places = shifts.into_iter().map(|[x, y]: [i8; 2]| {
            first.translate(vec2(x.into(), y.into()) * (size + vec2(14.0, 1.0)))
        });
        let is_free = |place: &Rect| {
            picture.contains_rect(*place) && !taken.iter().any(|other| other.intersects(*place))
        };
        if let Some(place) = places.find(is_free) {
            painter.rect_filled(place, 4.0, Color32::from_black_alpha(170));
            painter.galley(place.min + vec2(4.0, 0.0), galley, color);
            taken.push(place);
        }
    }
}
