package sun.font;

import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.concurrent.ConcurrentHashMap;

final class FontDesignMetricsPatch {
    /** The metrics last asked for with each font. */
    private static ConcurrentHashMap<Font, FontDesignMetrics> latest;

    FontDesignMetricsPatch(Font font, FontRenderContext context) {}

    public static FontDesignMetrics getMetrics(Font font, FontRenderContext context) {
        if (latest == null || latest.size() > 100) latest = new ConcurrentHashMap<>();
        FontDesignMetrics metrics = latest.get(font);
        if (metrics == null || !metrics.getFontRenderContext().equals(context)) {
            metrics = (FontDesignMetrics) (Object) new FontDesignMetricsPatch(font, context);
            latest.put(font, metrics);
        }
        return metrics;
    }
}
