/* Our lit spheres against one batch of tinted sprites through SDL's renderers. */
#include "base/version.h"
#include "bench/trial.h"
#include "draw/raster.h"

#include <SDL.h>

enum { SIDE = 1000, SPHERES = 10000, SPRITE = 32 };

typedef struct {
    Vec2 centre;
    double radius, distance;
    Colour colour;
} Sprite;

static Sprite sprites[SPHERES];

/* From back to front, which both sides get for nothing. */
static void place_sprites(void) {
    Random random = {1};
    for (uint32_t i = 0; i < SPHERES; i++) {
        Vec3 place = random_in_box(&random, (Vec3){SIDE / 2.0, SIDE / 2.0, 5});
        sprites[i] =
            (Sprite){{place.x + SIDE / 2.0, place.y + SIDE / 2.0}, 10 + place.z, 3000 - 0.1 * i, colour_of_body(i, 0)};
    }
}

static double drawing_ours(int frames) {
    DrawList list = {0};
    Raster raster = {0};
    Image image = {memory_zeroed(sizeof(uint32_t) * SIDE * SIDE), SIDE, SIDE, SIDE};
    double began = 0;
    for (int frame = -1; frame < frames; frame++) {
        began = frame == 0 ? seconds_now() : began;
        draw_begin(&list, SIDE, SIDE, colour_hex(0));
        list.light = vec3_unit((Vec3){-1, -1, 1});
        for (uint32_t i = 0; i < SPHERES; i++) {
            Sprite s = sprites[i];
            draw_sphere(&list, s.centre, s.radius, 1 / s.distance, s.radius / square(s.distance), s.colour);
        }
        raster_paint(&raster, &list, image);
    }
    double milliseconds = 1000 * (seconds_now() - began) / frames;
    raster_free(&raster);
    draw_free(&list);
    free(image.pixels);
    return milliseconds;
}

static SDL_Texture *make_sprite(SDL_Renderer *renderer) {
    uint32_t pixels[SPRITE * SPRITE];
    for (int y = 0; y < SPRITE; y++) {
        for (int x = 0; x < SPRITE; x++) {
            double inside = 1 - square((x + 0.5) * 2 / SPRITE - 1) - square((y + 0.5) * 2 / SPRITE - 1);
            pixels[y * SPRITE + x] =
                (uint32_t)(255 * clamp(8 * inside, 0, 1)) << 24 | 0x010101 * (uint32_t)(255 * sqrt(greater(inside, 0)));
        }
    }
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, SPRITE, SPRITE);
    SDL_UpdateTexture(texture, NULL, pixels, SPRITE * sizeof(uint32_t));
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

static void fill_batch(SDL_Vertex *vertices, int *indices) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (int i = 0; i < SPHERES; i++) {
        Sprite s = sprites[i];
        for (int corner = 0; corner < 4; corner++) {
            int u = corner & 1, v = corner >> 1;
            *vertices++ = (SDL_Vertex){
                {(float)(s.centre.x + (2 * u - 1) * s.radius), (float)(s.centre.y + (2 * v - 1) * s.radius)},
                {s.colour.red, s.colour.green, s.colour.blue, 255},
                {(float)u, (float)v}};
        }
        for (size_t j = 0; j < COUNT_OF(order); j++)
            *indices++ = 4 * i + order[j];
    }
}

/* Neither side presents. Reading one pixel back makes the renderer finish. */
static double drawing_sdl(const char *driver, int frames) {
    static SDL_Vertex vertices[4 * SPHERES];
    static int indices[6 * SPHERES];
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    SDL_Window *window = SDL_CreateWindow("peer", 0, 0, SIDE, SIDE, 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
    SDL_RendererInfo info;
    double milliseconds = INFINITY, began = 0;
    if (renderer && SDL_GetRendererInfo(renderer, &info) == 0 && strcmp(info.name, driver) == 0) {
        SDL_Texture *sprite = make_sprite(renderer);
        for (int frame = -1; frame < frames; frame++) {
            uint32_t pixel;
            began = frame == 0 ? seconds_now() : began;
            fill_batch(vertices, indices);
            SDL_RenderClear(renderer);
            SDL_RenderGeometry(renderer, sprite, vertices, COUNT_OF(vertices), indices, COUNT_OF(indices));
            SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel, sizeof pixel);
        }
        milliseconds = 1000 * (seconds_now() - began) / frames;
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return milliseconds;
}

/* The name is "ours", or that of one of SDL's renderers. */
bool trial_drawing(Question question) {
    if (question.count != SPHERES)
        return false;
    place_sprites();
    if (strcmp(question.name, "ours") == 0)
        return printf("%g bounce " BOUNCE_VERSION " | lit per pixel\n", drawing_ours(question.ticks)) > 0;
    SDL_version version;
    SDL_GetVersion(&version);
    setenv("LP_NUM_THREADS", "0", 1); /* Mesa's software OpenGL, on the calling thread alone */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_Init(SDL_INIT_VIDEO);
    printf("%g SDL %d.%d.%d, %s | tinted sprites\n", drawing_sdl(question.name, question.ticks), version.major,
           version.minor, version.patch, question.name);
    SDL_Quit();
    return true;
}
