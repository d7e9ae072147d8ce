package darn;

/** Lets javac compile a hole. The VM never looks at this class. */
public class Hole {
    public static native int fill(int id, int first, long second, String third);
}
