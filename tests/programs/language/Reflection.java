import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class Reflection {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        String value() default "none";
        long[] numbers() default {1, 2};
        Class<?> type() default void.class;
        ElementType kind() default ElementType.FIELD;
        char mark() default 'm';
        Deprecated nested() default @Deprecated(since = "1");
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Tags.class)
    @interface Tag { int value(); }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Tags { Tag[] value(); }

    @Note(value = "class", numbers = 7, type = int[].class)
    @Tag(1) @Tag(2)
    abstract static class Table<K extends Comparable<K>, V> extends AbstractMap<K, List<? super V>> {
        @Note protected transient Map<K, ? extends V[]> cells;

        class Row<R> {}

        abstract <E extends Exception> Table<K, V>.Row<String> find(int plain, @Note("key") K... keys) throws E, Error;
    }

    static class Hidden {
        @Note("inherited") public String greet() { return "hello"; }
    }

    public static class Shown extends Hidden {}

    sealed interface Answer {}
    record Yes(@Note("why") List<String> reasons) implements Answer {}
    private static final class No implements Answer {}

    public static void main(String[] args) throws Exception {
        Note note = Table.class.getAnnotation(Note.class);
        System.out.println(note.value() + Arrays.toString(note.numbers()) + note.type() + note.kind() + note.mark() + note.nested().since());
        System.out.println(Table.class.getAnnotationsByType(Tag.class).length);
        System.out.println(Table.class.toGenericString() + " " + Table.class.getGenericSuperclass());
        Field cells = Table.class.getDeclaredField("cells");
        System.out.println(cells.toGenericString() + " " + cells.getAnnotation(Note.class).value());
        Method find = Table.class.getDeclaredMethod("find", int.class, Comparable[].class);
        System.out.println(find.toGenericString() + " " + find.isVarArgs() + ((Note) find.getParameterAnnotations()[1][0]).value());

        RecordComponent reasons = Yes.class.getRecordComponents()[0];
        System.out.println(reasons.getGenericType() + reasons.getAnnotation(Note.class).value() + reasons.getAccessor().getAnnotations().length);
        System.out.println(Yes.class.getDeclaredConstructors()[0].getParameters()[0].getName());
        System.out.println(Arrays.toString(Answer.class.getPermittedSubclasses()) + Modifier.toString(No.class.getModifiers()));
        System.out.println(Arrays.stream(Reflection.class.getDeclaredClasses()).map(Class::getSimpleName).sorted().toList());
        Method greet = Shown.class.getMethod("greet");
        System.out.println(greet.getDeclaringClass() + " " + greet.getAnnotation(Note.class).value() + " " + greet.invoke(new Shown()));
        class Local {}
        Class<?> anonymous = new ArrayList<String>() {}.getClass();
        System.out.println(Local.class.getEnclosingMethod().getName() + " " + Local.class.isLocalClass() + " " + anonymous.isAnonymousClass());
        System.out.println(anonymous.getGenericSuperclass() + " " + Table.Row.class.getNestHost() + " " + Table.Row.class.getDeclaringClass());
    }
}
