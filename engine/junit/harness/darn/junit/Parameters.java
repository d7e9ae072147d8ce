package darn.junit;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.aggregator.DefaultArgumentsAccessor;
import org.junit.platform.commons.support.conversion.ConversionSupport;

/** Supplies the arguments of the constructors and methods that Jupiter calls for one test, or for one class. */
final class Parameters implements TestInfo, RepetitionInfo {
    /** By name, so that tests without parameters never load JUnit's jar for them. */
    private static final String ACCESSOR = "org.junit.jupiter.params.aggregator.ArgumentsAccessor";

    private final Class<?> type;
    private final Plan subject;
    /** Null when the subject is the class. */
    private final Method method;

    private int repetition;
    private int repetitions;

    Parameters(Class<?> type, Plan subject, Method method) {
        this.type = type;
        this.subject = subject;
        this.method = method;
    }

    Parameters repetition(int repetition, int repetitions) {
        this.repetition = repetition;
        this.repetitions = repetitions;
        return this;
    }

    /** The first parameters take the {@code given} values, and the rest are resolved by type or annotation. */
    Object[] resolve(Executable callee, Plan member, Object[] given) throws IOException {
        Class<?>[] types = callee.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            if (types[i] == TestInfo.class || types[i] == RepetitionInfo.class) {
                arguments[i] = this;
            } else if (types[i].getName().equals(ACCESSOR)) {
                arguments[i] = DefaultArgumentsAccessor.create(repetition, type.getClassLoader(), given);
            } else if (member.has("temporaryFolder") && member.all("temporaryFolder").contains(Integer.toString(i))) {
                arguments[i] = temporaryFolder(types[i]);
            } else if (i < given.length) {
                arguments[i] = convert(given[i] instanceof Named<?> named ? named.getPayload() : given[i], types[i]);
            } else {
                throw new IllegalStateException("Nothing supplies parameter " + (i + 1) + " of " + callee.getName());
            }
        }
        return arguments;
    }

    /** Files are in memory and go with the next rollback, so there is nothing to clean up. */
    Object temporaryFolder(Class<?> wanted) throws IOException {
        Path folder = Files.createTempDirectory("junit");
        return wanted == File.class ? folder.toFile() : folder;
    }

    private Object convert(Object value, Class<?> wanted) {
        if (value == null && wanted.isPrimitive()) {
            throw new IllegalArgumentException("Cannot convert null to " + wanted.getName());
        }
        return value instanceof String text && !wanted.isInstance(text)
                ? ConversionSupport.convert(text, wanted, type.getClassLoader())
                : value;
    }

    @Override
    public String getDisplayName() {
        return subject.get("displayName");
    }

    @Override
    public Set<String> getTags() {
        return new LinkedHashSet<>(subject.all("tag"));
    }

    @Override
    public Optional<Class<?>> getTestClass() {
        return Optional.of(type);
    }

    @Override
    public Optional<Method> getTestMethod() {
        return Optional.ofNullable(method);
    }

    @Override
    public int getCurrentRepetition() {
        return repetition;
    }

    @Override
    public int getTotalRepetitions() {
        return repetitions;
    }

    @Override
    public int getFailureCount() {
        throw new UnsupportedOperationException("Darn does not support RepetitionInfo.getFailureCount");
    }

    @Override
    public int getFailureThreshold() {
        throw new UnsupportedOperationException("Darn does not support RepetitionInfo.getFailureThreshold");
    }
}
