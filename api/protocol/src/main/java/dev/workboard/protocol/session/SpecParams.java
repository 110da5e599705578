package dev.workboard.protocol.session;

import static dev.workboard.protocol.param.Params.flag;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.session.ColumnRule;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.session.SessionsSpec;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import java.util.List;

/** Reads a Sessions board's columns and scope from the arguments. Unknown fields are refused at every level. */
final class SpecParams {
    private static final Param<List<String>> HEALTH = Params.texts(
                    "health", 20, 40, "Of " + String.join(", ", Session.Digest.HEALTHS) + ".")
            .map(SpecParams::healths);
    private static final Param<List<ColumnRule.Activity>> RUN = Params.choices("run", ColumnRule.Activity.class, "");
    private static final Param<List<ColumnRule.Pulls>> PULL_REQUEST =
            Params.choices("pullRequest", ColumnRule.Pulls.class, "");
    private static final Param<Boolean> ARCHIVED = flag("archived", "");
    private static final Param<List<Args>> RULES = Params.objects(
            "match",
            taking(HEALTH, RUN, PULL_REQUEST, ARCHIVED),
            "Rules, of which one must match; all of a rule's fields must.");
    private static final Param<List<ColumnRule>> MATCH = new Param<>(
                    RULES.name(),
                    RULES.schema(),
                    (value, path) -> RULES.reader()
                            .read(
                                    value.isObject()
                                            ? Json.MAPPER.createArrayNode().add(value)
                                            : value,
                                    path))
            .map(SpecParams::rules);

    private static final Param<String> ID =
            text("id", 48, "Lower-case letters, digits and dashes. Keep it when you rename the column.");
    private static final Param<String> LABEL = text("label", 60, "");
    private static final Param<String> DESCRIPTION = text("description", 400, "");
    private static final Param<SessionsSpec.Color> COLOR = Params.choice("color", SessionsSpec.Color.class, "");
    private static final Param<Boolean> FALLBACK =
            flag("fallback", "True on exactly one column, which takes what no rule does.");
    static final Param<List<SessionsSpec.Column>> COLUMNS = Params.objects(
                    "columns",
                    needing(ID, LABEL, DESCRIPTION).and(COLOR, MATCH, FALLBACK),
                    "All 2 to 12 columns, in order.")
            .map(all -> all.stream().map(Args::strictly).map(SpecParams::column).toList());

    private static final Param<List<String>> AGENT_IDS = Params.texts("agentIds", 1000, 120, "Default: all agents.");
    private static final Param<Boolean> INCLUDE_ARCHIVED = flag("includeArchived", "");
    private static final Param<Boolean> INCLUDE_AUTOMATION = flag("includeAutomation", "");
    private static final Param<Boolean> INCLUDE_HOME = flag("includeHome", "");
    private static final Param<Double> MAX_AGE_HOURS = Params.number(
                    "maxAgeHours", "Since a session's last activity. Default: 72.")
            .map(SpecParams::age);
    static final Param<SessionsSpec.SessionFilter> SCOPE = Params.object(
                    "scope",
                    taking(AGENT_IDS, INCLUDE_ARCHIVED, INCLUDE_AUTOMATION, INCLUDE_HOME, MAX_AGE_HOURS),
                    "Replaces the scope whole.")
            .map(Args::strictly)
            .map(SpecParams::scope);

    private SpecParams() {}

    static List<String> healths(List<String> given) {
        if (!Session.Digest.HEALTHS.containsAll(given)) {
            throw Refusal.invalid("health must be one of " + String.join(", ", Session.Digest.HEALTHS) + ".");
        }
        return given;
    }

    private static List<ColumnRule> rules(List<Args> given) {
        if (given.isEmpty()) {
            throw Refusal.invalid("match must hold at least one rule. Leave it out for a column that only pins fill.");
        }
        return given.stream()
                .map(Args::strictly)
                .map(rule ->
                        new ColumnRule(rule.get(HEALTH), rule.get(RUN), rule.get(PULL_REQUEST), rule.get(ARCHIVED)))
                .toList();
    }

    private static SessionsSpec.Column column(Args given) {
        String id = given.require(ID);
        if (!id.matches("[a-z0-9][a-z0-9-]*")) {
            throw Refusal.invalid("The column id \"" + id
                    + "\" must be lower-case letters, digits and dashes, and start with no dash.");
        }
        return new SessionsSpec.Column(
                id,
                given.require(LABEL),
                given.require(DESCRIPTION),
                given.get(COLOR),
                given.get(MATCH),
                given.get(FALLBACK));
    }

    private static double age(double hours) {
        if (hours <= 0) {
            throw Refusal.invalid("scope.maxAgeHours must be above 0.");
        }
        return hours;
    }

    private static SessionsSpec.SessionFilter scope(Args given) {
        return new SessionsSpec.SessionFilter(
                given.get(AGENT_IDS),
                given.get(INCLUDE_ARCHIVED),
                given.get(INCLUDE_AUTOMATION),
                given.get(INCLUDE_HOME),
                given.get(MAX_AGE_HOURS));
    }
}
