import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Dinner bill: ");
        double bill = input.nextDouble();
        System.out.print("Friends: ");
        int friends = input.nextInt();

        double share = bill / friends;
        // round to two decimal places
        share = Math.round(share * 100) / 100.0;
        System.out.println("Everyone pays " + share);
    }
}
