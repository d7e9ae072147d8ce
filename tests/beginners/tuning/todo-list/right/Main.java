import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        List<String> tasks = new ArrayList<>();
        int choice;
        do {
            System.out.print("1=add 2=finish 3=show 0=exit > ");
            choice = Integer.parseInt(in.nextLine());
            switch (choice) {
                case 1 -> {
                    System.out.print("Task: ");
                    tasks.add(in.nextLine());
                }
                case 2 -> {
                    System.out.print("Task number: ");
                    int num = Integer.parseInt(in.nextLine());
                    if (num < 1 || num > tasks.size()) {
                        System.out.println("No such task");
                    } else {
                        String done = tasks.remove(num - 1);
                        System.out.println("Finished: " + done);
                    }
                }
                case 3 -> {
                    for (int i = 0; i < tasks.size(); i++)
                        System.out.println((i + 1) + ". " + tasks.get(i));
                }
            }
        } while (choice != 0);
        System.out.println(tasks.size() + " task(s) left");
    }
}
