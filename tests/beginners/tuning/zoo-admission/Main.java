import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Adults: ");
        int adults = input.nextInt();
        System.out.print("Children: ");
        int children = input.nextInt();

        int adultCost = adults * 18;
        int childCost = adults * 9;
        System.out.println("Adult tickets: $" + adultCost);
        System.out.println("Child tickets: $" + childCost);
        System.out.println("Visitors: " + adults + children);
        int total = adultCost + childCost;
        if (adults >= 2 && children >= 2) {
            System.out.println("Family saving: $10");
            total -= 10;
        }
        System.out.println("To pay: $" + total);
    }
}
