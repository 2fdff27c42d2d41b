shader_type sky;

#include "stars.gdshaderinc"
#include "linear.gdshaderinc"

void sky() {
	COLOR = night_sky(EYEDIR);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	COLOR = to_linear(COLOR);
#endif
}
