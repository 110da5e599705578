package dev.workboard.client;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.workboard.domain.Json;
import java.lang.reflect.Executable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Reads answers as records. It passes over the properties and constants that it does not know, since the server may be newer. */
final class AnswerMapper {
    static final JsonMapper MAPPER = Json.MAPPER
            .rebuild()
            .disable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(EnumFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
            .annotationIntrospector(new AbsentListsAreEmpty())
            .build();

    private AnswerMapper() {}

    /** The wire leaves out many empty lists, which a record must have all the same unless it declares them nullable. */
    private static final class AbsentListsAreEmpty extends JacksonAnnotationIntrospector {
        @Override
        public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
            return member instanceof AnnotatedParameter parameter
                            && parameter.getRawType() == List.class
                            && parameter.getOwner().getAnnotated() instanceof Executable constructor
                            && !constructor.getAnnotatedParameterTypes()[parameter.getIndex()].isAnnotationPresent(
                                    Nullable.class)
                    ? JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)
                    : super.findSetterInfo(config, member);
        }
    }
}
