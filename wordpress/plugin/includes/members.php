<?php
/**
 * Vouches for logged-in members with host tokens. No page holds a token, so any page may be cached.
 *
 * @package Slideboard
 */

namespace Slideboard;

defined( 'ABSPATH' ) || exit;

const TOKEN_SECONDS   = HOUR_IN_SECONDS;
const MAX_NAME_LENGTH = 64;

/** Whether the settings have all that a token needs. */
function ranks_members(): bool {
	$settings = settings();
	return '' !== $settings['edition'] && '' !== $settings['secret'];
}

/**
 * The name that a member has chosen to show, or null. WordPress fills both fields with the login by default.
 *
 * @param \WP_User $user The member.
 */
function chosen_name( \WP_User $user ): ?string {
	foreach ( array( $user->display_name, $user->nickname ) as $stored ) {
		$name = trim( html_entity_decode( $stored, ENT_QUOTES | ENT_HTML5, 'UTF-8' ) );
		if ( '' !== $name && 0 !== strcasecmp( $name, $user->user_login ) && ! preg_match( '/\S@\S+\.\S/', $name ) ) {
			return $name;
		}
	}
	return null;
}

/**
 * The name in the rankings. There always is one, since the server keeps the last name that it was given.
 *
 * @param \WP_User $user The member.
 */
function ranked_name( \WP_User $user ): string {
	// The number is not the user's id, from which an author's page would give away the login.
	$number = 1000 + hexdec( substr( wp_hash( "slideboard $user->ID" ), 0, 6 ) ) % 9000;
	/* translators: %d: a number that stands for a member who has chosen no name. */
	$name = chosen_name( $user ) ?? sprintf( __( 'Member %d', 'slideboard' ), $number );

	/**
	 * Filters the name under which a member is ranked.
	 *
	 * @param string   $name Plain text, not HTML.
	 * @param \WP_User $user The member.
	 */
	return mb_substr( (string) apply_filters( 'slideboard_member_name', $name, $user ), 0, MAX_NAME_LENGTH, 'UTF-8' );
}

/**
 * Encodes one part of a JWT.
 *
 * @param string $bytes The part.
 */
function base64url( string $bytes ): string {
	return rtrim( strtr( base64_encode( $bytes ), '+/', '-_' ), '=' ); // phpcs:ignore WordPress.PHP.DiscouragedPHPFunctions.obfuscation_base64_encode -- A JWT's encoding.
}

/**
 * A host token: a JWT, signed with HS256.
 *
 * @param \WP_User $user The member.
 */
function sign_token( \WP_User $user ): string {
	$settings = settings();
	$claims   = array(
		'iss'  => $settings['edition'],
		'sub'  => (string) $user->ID,
		'ref'  => (string) $user->ID,
		'name' => ranked_name( $user ),
		'exp'  => time() + TOKEN_SECONDS,
	);
	$signed   = base64url( '{"alg":"HS256","typ":"JWT"}' ) . '.' . base64url( wp_json_encode( $claims ) );
	return $signed . '.' . base64url( hash_hmac( 'sha256', $signed, $settings['secret'], true ) );
}

/**
 * Tells the page's script who is logged in. Like WordPress's own `rest-nonce` action it takes no nonce, which
 * a cached page could not hold: it changes nothing, and admin-ajax.php lets no other origin read the reply.
 */
function send_token(): void {
	$user = wp_get_current_user();
	if ( ! ranks_members() ) {
		wp_send_json( array( 'status' => 'off' ) );
	}
	if ( ! $user->exists() ) {
		wp_send_json( array( 'status' => 'visitor' ) );
	}
	wp_send_json(
		array(
			'status' => null === chosen_name( $user ) && ! has_filter( 'slideboard_member_name' ) ? 'unnamed' : 'member',
			'token'  => sign_token( $user ),
		)
	);
}

/** Adds a paragraph to the guide for the site's privacy policy. */
function suggest_privacy_text(): void {
	$text = __( 'The puzzle loads from a Slideboard server, which sees your IP address. Once you play, it keeps your moves and times, and your browser stores your games. If you are logged in, that server may also get your user number and the name shown in the rankings, but never your login or email address.', 'slideboard' );
	wp_add_privacy_policy_content( 'Slideboard', '<p>' . esc_html( $text ) . '</p>' );
}
