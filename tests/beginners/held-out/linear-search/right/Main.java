import java.util.Scanner;

public class Main {
	public static int find(int[] list, int target) {
		for (int i = 0; i < list.length; i++) {
			if (list[i] == target) {
				return i;
			}
		}
		return -1;
	}

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		int[] ids = {104, 221, 87, 350, 19, 412};
		System.out.print("ID to look for: ");
		int id = sc.nextInt();
		int pos = find(ids, id);
		if (pos == -1) {
			System.out.println("Not found");
		} else {
			System.out.println("Found at index " + pos);
		}
	}
}
