package dev.workboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.Sha256;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The web UI: one page for all its addresses, and its modules and libraries as they lie on the class path. */
public final class WebFiles extends HttpServlet {
    private static final String FILES = "/ui/";
    private static final Pattern NAME = Pattern.compile("(?:[\\w-]+(?:\\.\\d+)*/)*[\\w.-]+\\.(html|js|css|svg)");
    private static final Pattern IMPORT_MAP =
            Pattern.compile("<script type=\"importmap\">(.*?)</script>", Pattern.DOTALL);
    private static final String LIBRARIES = "lib/";
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private final WidgetHost widgets;

    private WebFiles(WidgetHost widgets) {
        this.widgets = widgets;
    }

    /** Returns the servlets of the web UI, by their path patterns. */
    public static Map<String, Servlet> servlets(WidgetHost widgets) {
        return Map.of("/workboard/*", new WebFiles(widgets), FILES + "*", new WebFiles(widgets));
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        boolean isPage = !request.getRequestURI().startsWith(FILES);
        Matcher name =
                NAME.matcher(isPage ? "index.html" : request.getRequestURI().substring(FILES.length()));
        byte[] content = name.matches() && isPage == name.group(1).equals("html") ? read(name.group()) : null;
        if (content == null) {
            response.setStatus(HttpServletResponse.SC_NOT_FOUND);
            return;
        }
        response.setContentType(TYPES.get(name.group(1)) + "; charset=utf-8");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.setHeader("Cache-Control", "no-cache");
        if (isPage) {
            response.setHeader("Content-Security-Policy", policy(new String(content, UTF_8)));
            response.setHeader("Referrer-Policy", "no-referrer");
        } else {
            String tag = '"' + Sha256.hex(content) + '"';
            response.setHeader("ETag", tag);
            if (tag.equals(request.getHeader("If-None-Match"))) {
                response.setStatus(HttpServletResponse.SC_NOT_MODIFIED);
                return;
            }
        }
        response.setContentLength(content.length);
        response.getOutputStream().write(content);
    }

    private static byte @Nullable [] read(String name) throws IOException {
        try (InputStream file = WebFiles.class.getResourceAsStream(
                name.startsWith(LIBRARIES)
                        ? "/META-INF/resources/webjars/" + name.substring(LIBRARIES.length())
                        : "/web/" + name)) {
            return file == null ? null : file.readAllBytes();
        }
    }

    /**
     * Returns the web UI's content security policy. It allows no inline script or style apart from the import map, no
     * other origin but the sandbox's, and no way to turn text into markup but Lit's own templates.
     */
    private String policy(String page) {
        String importMap =
                IMPORT_MAP.matcher(page).results().findFirst().orElseThrow().group(1);
        return "default-src 'none'; script-src 'self' 'sha256-"
                + Base64.getEncoder().encodeToString(Sha256.of(importMap.getBytes(UTF_8)))
                + "'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types lit-html; frame-src "
                + widgets.sandboxSource();
    }
}
