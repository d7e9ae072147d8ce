import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int raised = 0;
        int biggest = 0;
        int donors = 0;
        System.out.print("Donation (or stop): ");
        String line = sc.nextLine();
        while (!line.equals("stop")) {
            int amount = (int) line;
            raised += amount;
            donors++;
            if (amount > biggest) {
                biggest = raised;
            }
            System.out.print("Donation (or stop): ");
            line = sc.nextLine();
        }
        System.out.println(donors + " donors gave $" + raised);
        System.out.println("Biggest donation: $" + biggest);
    }
}
