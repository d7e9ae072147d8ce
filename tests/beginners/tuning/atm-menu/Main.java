import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		int balance = 200;
		int choice;
		do {
			System.out.print("1=deposit 2=withdraw 3=balance 0=quit: ");
			choice = sc.nextInt();
			switch (choice) {
				case 1:
					System.out.print("Amount: ");
					balance += sc.nextInt();
					break;
				case 2:
					System.out.print("Amount: ");
					balance =- sc.nextInt();
				case 3:
					System.out.println("Balance: " + balance);
					break;
			}
		} while (choice != 0);
		System.out.println("Goodbye");
	}
}
