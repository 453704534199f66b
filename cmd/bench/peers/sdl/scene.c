// The scene of "drawcalls --scene bench" through SDL_RenderGeometry, with
// vertices built by hand and indexes built once: the fastest way SDL2 offers.
// usage: scene SPRITES FRAMES
#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, CELL = 32, SIDE = 4 * CELL, SHIFTS = 64, WARM_UP = 10 };

typedef struct {
	float x, y, sine, cosine; // of the angle, so that no frame pays for them
	SDL_Color tint;
} Pose;

static void require(int ok) {
	if (!ok) {
		fprintf(stderr, "SDL: %s\n", SDL_GetError());
		exit(1);
	}
}

static void *allocate(size_t count, size_t size) {
	void *memory = calloc(count, size);
	require(memory != NULL);
	return memory;
}

static Uint32 random24(void) {
	static Uint32 state = 1;
	state = state * 1664525 + 1013904223;
	return state >> 8;
}

static Pose *make_poses(int count) {
	Pose *poses = allocate(count, sizeof *poses);
	for (Pose *p = poses; p < poses + count; p++) {
		p->x = random24() * 0x1p-24f * WIDTH;
		p->y = random24() * 0x1p-24f * HEIGHT;
		float angle = random24() * 0x1p-24f * 2 * (float)M_PI;
		p->sine = sinf(angle);
		p->cosine = cosf(angle);
		Uint32 tint = random24();
		p->tint = (SDL_Color){tint >> 16, tint >> 8, tint, 255};
	}
	return poses;
}

static SDL_Texture *make_texture(SDL_Renderer *renderer) {
	static Uint8 pixels[SIDE][SIDE][4];
	for (int y = 0; y < SIDE; y++) {
		for (int x = 0; x < SIDE; x++) {
			SDL_memset(pixels[y][x], 255 - 8 * (y / CELL * 4 + x / CELL), 3);
			pixels[y][x][3] = 255;
		}
	}
	SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
	require(texture && !SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]) &&
	        !SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) && !SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear));
	return texture;
}

static void build_vertices(SDL_Vertex *out, const Pose *poses, int sprites) {
	for (int i = 0; i < sprites; i++, out += 4) {
		Pose p = poses[i];
		float s = CELL / 2 * p.sine, c = CELL / 2 * p.cosine;
		float u = (i & 3) * 0.25f, v = (i >> 2 & 3) * 0.25f;
		out[0] = (SDL_Vertex){{p.x - c + s, p.y - s - c}, p.tint, {u, v}};
		out[1] = (SDL_Vertex){{p.x + c + s, p.y + s - c}, p.tint, {u + 0.25f, v}};
		out[2] = (SDL_Vertex){{p.x - c - s, p.y - s + c}, p.tint, {u, v + 0.25f}};
		out[3] = (SDL_Vertex){{p.x + c - s, p.y + s + c}, p.tint, {u + 0.25f, v + 0.25f}};
	}
}

static int compare(const void *a, const void *b) {
	double x = *(const double *)a, y = *(const double *)b;
	return (x > y) - (x < y);
}

int main(int argc, char **argv) {
	int sprites = argc == 3 ? atoi(argv[1]) : 0, frames = argc == 3 ? atoi(argv[2]) : 0;
	if (sprites < 1 || frames < 1) {
		fputs("usage: scene SPRITES FRAMES\n", stderr);
		return 2;
	}
	SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
	SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
	SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
	require(!SDL_Init(SDL_INIT_VIDEO));
	SDL_Window *window = SDL_CreateWindow("SDL", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
	require(window != NULL);
	SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
	require(renderer != NULL);
	SDL_Texture *texture = make_texture(renderer);

	Pose *poses = make_poses(sprites + SHIFTS);
	SDL_Vertex *vertices = allocate(sprites, 4 * sizeof *vertices);
	int *indexes = allocate(sprites, 6 * sizeof *indexes);
	for (int i = 0; i < 6 * sprites; i++) {
		indexes[i] = i / 6 * 4 + (int[]){0, 1, 2, 1, 3, 2}[i % 6];
	}

	double *times = allocate(WARM_UP + frames, sizeof *times);
	for (int frame = 0; frame < WARM_UP + frames; frame++) {
		Uint64 start = SDL_GetPerformanceCounter();
		SDL_PumpEvents();
		SDL_RenderClear(renderer);
		build_vertices(vertices, poses + frame % SHIFTS, sprites);
		require(!SDL_RenderGeometry(renderer, texture, vertices, 4 * sprites, indexes, 6 * sprites));
		SDL_RenderPresent(renderer);
		times[frame] = 1e3 * (SDL_GetPerformanceCounter() - start) / SDL_GetPerformanceFrequency();
	}
	qsort(times + WARM_UP, frames, sizeof *times, compare);
	SDL_version version;
	SDL_GetVersion(&version);
	printf("{\"version\":\"%d.%d.%d\",\"frame_ms\":%f}\n", version.major, version.minor, version.patch, times[WARM_UP + frames / 2]);
	SDL_Quit();
	return 0;
}
