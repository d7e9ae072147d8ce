import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.print("Rows: ");
		int rows = sc.nextInt();
		int number = 1;
		for (int i = 1; i <= rows; i++) {
			for (int j = 1; j <= i; i++) {
				System.out.print(number + " ");
				number++;
			}
			System.out.println();
		}
	}
}
