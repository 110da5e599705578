package dev.workboard.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.session.Canvas;
import java.net.URLEncoder;

/** The addresses at which the server offers widgets' pages. */
public final class FrameUrls {
    public static final String ROOT = "/__openclaw__/";

    private FrameUrls() {}

    public static String frameUrl(String sessionKey, String name, String ticket) {
        return ROOT + "board/" + URLEncoder.encode(sessionKey, UTF_8).replace("+", "%20") + "/" + name
                + "/index.html?bt=" + ticket;
    }

    public static String canvasUrl(Canvas canvas) {
        return ROOT + "canvas/documents/" + canvas.id() + "/index.html";
    }
}
