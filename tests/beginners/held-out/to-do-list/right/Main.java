import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<String> tasks = new ArrayList<>();
        tasks.add("laundry");
        tasks.add("homework");
        tasks.add("shopping");
        tasks.add("dishes");

        System.out.print("Which task did you finish (1-4)? ");
        int number = in.nextInt();
        System.out.print("New task: ");
        String extra = in.next();

        String done = tasks.remove(number - 1);
        tasks.add(extra);
        System.out.println("Finished " + done);
        System.out.println("Still to do: " + tasks);
    }
}
