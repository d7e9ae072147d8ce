/** Calls one method of the user's on generated inputs. src/question adds the package and the cases. */
public class DarnProbe {
    public static String probe(int input) throws Throwable {
        Object result;
        switch (input) {
            /* cases */
            default -> result = null;
        }
        String shown = java.util.Arrays.deepToString(new Object[] {result});
        return shown.substring(1, shown.length() - 1);
    }
}
