import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** The frame for random expressions: runs case0, case1 and so on, each of which prints one line. */
public class Expressions {
    Integer boxedInt = 1000;
    Long boxedLong = -3L;
    Character boxedChar = 'z';
    byte[] bytes = {1, 127};
    long[] longs = {Long.MAX_VALUE, 4};
    Expressions self = this;
    float field = 1e10f;

    // The cases go here.

    void show(Object result, Object... variables) {
        String text = result.getClass().getSimpleName() + " " + result + Arrays.toString(variables) + bytes[1] + longs[1] + field;
        System.out.println(text.chars().mapToObj(c -> c >= ' ' && c < 127 ? "" + (char) c : "#" + c).reduce("", String::concat));
    }

    public static void main(String[] args) throws IllegalAccessException {
        for (int n = 0; ; n++) {
            try {
                Expressions.class.getDeclaredMethod("case" + n).invoke(new Expressions());
            } catch (InvocationTargetException e) {
                System.out.println(e.getCause().getClass());
            } catch (NoSuchMethodException e) {
                return;
            }
        }
    }
}
