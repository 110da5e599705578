package dev.workboard.protocol.param;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The arguments of a call, or of an object among them. A value that the signature does not list is treated as absent.
 */
public final class Args {
    private final JsonNode values;
    private final Signature signature;
    private final String prefix;

    public Args(JsonNode values, Signature signature) {
        this(values, signature, "");
    }

    Args(JsonNode values, Signature signature, String prefix) {
        this.values = values;
        this.signature = signature;
        this.prefix = prefix;
    }

    private @Nullable JsonNode raw(Param<?> param) {
        JsonNode value = values.get(param.name());
        return value != null && signature.has(param.name()) ? value : null;
    }

    public <T> @Nullable T get(Param<T> param) {
        JsonNode value = raw(param);
        try {
            return value == null || value.isNull() ? null : param.reader().read(value, prefix + param.name());
        } catch (Refusal refusal) {
            throw refusal.about(pathOf(param.name()));
        }
    }

    /** Names a parameter for {@code details.parameter}, without the words that a message puts before a list's item. */
    private String pathOf(String name) {
        return prefix.replace("Each of ", "") + name;
    }

    public <T> T get(Param<T> param, T fallback) {
        return requireNonNullElse(get(param), fallback);
    }

    public <T> T require(Param<T> param) {
        T value = get(param);
        if (value == null) {
            String type = param.schema().type();
            throw new Refusal(
                    Refusal.Reason.MISSING_PARAMETER,
                    pathOf(param.name()),
                    prefix + param.name() + " is required"
                            + (type.equals("string") ? ", as text that is not blank." : ", as a JSON " + type + "."));
        }
        return value;
    }

    /** Returns null if the parameter is left out, and refuses it if it is given as null or blank. */
    public <T> @Nullable T requireIfPresent(Param<T> param) {
        return has(param) ? require(param) : null;
    }

    /**
     * Refuses fields that the signature does not list, text where another type belongs, and the reverse. The protocol
     * demands this of only a few objects.
     */
    public Args strictly() {
        for (String name : values.propertyNames()) {
            if (!signature.has(name)) {
                throw new Refusal(
                        Refusal.Reason.UNKNOWN_PARAMETER,
                        pathOf(Text.cut(name, 60)),
                        prefix + Text.cut(name, 60) + " is not a known field.");
            }
        }
        for (Param<?> param : signature.all()) {
            JsonNode value = values.get(param.name());
            if (value != null
                    && !value.isNull()
                    && !param.schema().type().equals(Schema.ANY)
                    && value.isString() != param.schema().type().equals("string")) {
                throw Refusal.invalid(
                        pathOf(param.name()),
                        prefix + param.name() + " must be a JSON "
                                + param.schema().type() + ".");
            }
        }
        return this;
    }

    /**
     * Returns the same values under another signature, for an object in which one field, such as {@code kind}, decides
     * which others are allowed.
     */
    public Args as(Signature narrower) {
        return new Args(values, narrower, prefix);
    }

    /** Whether the parameter is given at all, even as null. */
    public boolean has(Param<?> param) {
        return raw(param) != null;
    }

    /** Whether the value is null or blank text, which is how a patch clears a field. */
    public boolean clears(Param<?> param) {
        JsonNode value = raw(param);
        return value != null && Params.isBlank(value);
    }
}
