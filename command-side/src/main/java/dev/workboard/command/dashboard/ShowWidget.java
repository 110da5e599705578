package dev.workboard.command.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.domain.session.Canvas;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows a page in a session's conversation, and pins it too if asked. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record ShowWidget(
        SessionTarget target,
        String title,
        byte[] html,
        @Nullable Pin pin) implements Command<ShowWidget.Shown> {

    /** How to pin the page to the dashboard. Without a name, one is made from the title. */
    public record Pin(@Nullable String name, Capabilities declared, PutWidget.Display display, boolean askOnChange) {
        Widget put(Call call, SessionTarget target, String title, byte[] html) {
            String chosen = name != null ? name : nameFor(title, display, Dashboards.of(call, target));
            return new PutWidget(target, chosen, Content.page(html), html, declared, display, askOnChange)
                    .run(call)
                    .widget(chosen);
        }
    }

    public record Shown(Canvas canvas, @Nullable Widget pinned) {}

    /** Pins to the dashboard a page that was shown in the conversation before. */
    public record PinShown(String canvasId, boolean mayReplace) implements Command<Widget> {
        @Override
        public Widget run(Call call) {
            Map.Entry<Canvas, byte[]> shown = call.conversations()
                    .canvas(canvasId)
                    .orElseThrow(() -> new Refusal(
                            Refusal.Reason.CONTENT_GONE,
                            "That widget is no longer kept. Ask the agent to show it again."));
            String title = shown.getKey().title();
            SessionTarget target = new SessionTarget(shown.getKey().sessionKey(), false);
            PutWidget.Display display = PutWidget.Display.titled(title);
            Dashboard dashboard = Dashboards.of(call, target);
            if (!mayReplace
                    && dashboard.find(nameFor(title, display, dashboard)).isPresent()) {
                throw new Refusal(Refusal.Reason.WIDGET_EXISTS, "The dashboard has a widget with this title already.");
            }
            return new Pin(null, Capabilities.NONE, display, false).put(call, target, title, shown.getValue());
        }
    }

    @Override
    public Shown run(Call call) {
        target.require(call);
        Canvas canvas = new Canvas(call.newId(), target.sessionKey(), Text.cut(title, Widget.TITLE_LIMIT), call.now());
        call.conversations().show(canvas, pin != null, html);
        return new Shown(canvas, pin == null ? null : pin.put(call, target, title, html));
    }

    /**
     * Makes a widget's name from its title. The same title gives the same name again, and two titles never share one.
     */
    private static String nameFor(String title, PutWidget.Display display, Dashboard dashboard) {
        String slug = Normalizer.normalize(title, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
        String marked = (slug.isEmpty() ? "widget" : slug.substring(0, Math.min(55, slug.length()))) + "-"
                + Sha256.hex(title.getBytes(UTF_8)).substring(0, 8);
        boolean free = dashboard
                .find(slug)
                .filter(other -> !Objects.equals(other.title(), display.title())
                        || !other.content().kind().equals(Content.HTML))
                .isEmpty();
        return free
                        && !slug.isEmpty()
                        && slug.length() <= 64
                        && dashboard.find(marked).isEmpty()
                ? slug
                : marked;
    }
}
