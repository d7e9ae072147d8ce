import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("How many people answered? ");
        int people = sc.nextInt();
        int yes = 0;

        for (int p = 1; p <= people; p++) {
            System.out.print("Answer " + p + ": ");
            String answer = sc.next();
            if (answer.equals("yes"))
                yes++;
        }
        System.out.println(yes + " said yes, " + (people - yes) + " said no");
    }
}
