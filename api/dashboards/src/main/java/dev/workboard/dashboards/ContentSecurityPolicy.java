package dev.workboard.dashboards;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Json;
import dev.workboard.domain.dashboard.Capabilities;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * The content security policy of a widget, and the address of a sandbox that runs under it.
 *
 * @param resourceDomains for scripts, styles, images and fonts, which only an MCP app can have
 */
public record ContentSecurityPolicy(List<String> connectDomains, List<String> resourceDomains) {
    public static final String SANDBOX_PATH = "/mcp-app-sandbox";

    public ContentSecurityPolicy {
        if (!Stream.concat(connectDomains.stream(), resourceDomains.stream())
                .allMatch(origin -> Capabilities.origin(origin).equals(Optional.of(origin)))) {
            throw new IllegalArgumentException("not an origin");
        }
    }

    public static ContentSecurityPolicy of(Capabilities granted) {
        return new ContentSecurityPolicy(granted.netOrigins(), List.of());
    }

    public static Optional<ContentSecurityPolicy> decode(String encoded) {
        try {
            return Optional.ofNullable(
                    Json.MAPPER.readValue(Base64.getUrlDecoder().decode(encoded), ContentSecurityPolicy.class));
        } catch (IllegalArgumentException | JacksonException e) {
            return Optional.empty();
        }
    }

    String sandboxUrl() {
        return SANDBOX_PATH + "?csp="
                + Base64.getUrlEncoder().withoutPadding().encodeToString(Json.MAPPER.writeValueAsBytes(this));
    }

    /**
     * Returns the policy as the value of a header. On the sandbox page, {@code frame-src} also keeps a widget from
     * navigating its own frame to another site.
     */
    public String directives() {
        String resources = resourceDomains.stream().map(origin -> " " + origin).collect(joining());
        return "default-src 'none'; base-uri 'none'; object-src 'none'; form-action 'none'; frame-src 'none'; script-src 'unsafe-inline'%1$s; style-src 'unsafe-inline'%1$s; img-src data:%1$s; font-src data:%1$s; media-src data: blob:%1$s; connect-src %2$s; webrtc 'block'"
                .formatted(resources, connectDomains.isEmpty() ? "'none'" : String.join(" ", connectDomains));
    }
}
