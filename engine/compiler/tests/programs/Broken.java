public class Broken {
    static final int LIMIT = 3;

    static class Fields {
        int first = say("first field");
        int second = "two";
    }

    static int say(String text) {
        System.out.println(text);
        return 0;
    }

    static void syntax() {
        say("before the syntax error");
        say("unclosed";
        say("never");
    }

    static void types(boolean reaches) {
        if (reaches) {
            int number = "text";
        }
        say("past the type error");
    }

    static void unassigned() {
        int number;
        say("before the read");
        say("" + number);
    }

    static int noReturn() {
        say("before the end");
    }

    static void inLambda() {
        Runnable task = () -> missing();
        say("lambda made");
        task.run();
    }

    static void assignsFinal() {
        LIMIT = 4;
    }

    static void attempt(Runnable task) {
        try {
            task.run();
        } catch (Error e) {
            boolean isProblem = e.getMessage().startsWith("Unresolved compilation problem: ");
            say(isProblem + " at line " + e.getStackTrace()[0].getLineNumber());
        }
    }

    public static void main(String[] args) {
        attempt(Broken::syntax);
        attempt(() -> types(false));
        attempt(() -> types(true));
        attempt(Broken::unassigned);
        attempt(Broken::noReturn);
        attempt(Broken::inLambda);
        attempt(Broken::assignsFinal);
        attempt(Fields::new);
    }
}
