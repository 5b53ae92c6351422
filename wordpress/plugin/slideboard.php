<?php
/**
 * Plugin Name:       Slideboard
 * Description:       A daily sliding puzzle from your Slideboard server, as a block, a shortcode or a pasted link. Your members can be ranked under their names.
 * Version:           {{version}}
 * Requires at least: 6.1
 * Requires PHP:      7.4
 * Author:            Slideboard
 * License:           MIT
 * Text Domain:       slideboard
 * Update URI:        false
 *
 * @package Slideboard
 */

namespace Slideboard;

defined( 'ABSPATH' ) || exit;

const VERSION     = '{{version}}';
const PLUGIN_FILE = __FILE__;

require_once __DIR__ . '/includes/settings.php';
require_once __DIR__ . '/includes/members.php';
require_once __DIR__ . '/includes/puzzle.php';
require_once __DIR__ . '/includes/connection.php';
require_once __DIR__ . '/includes/settings-page.php';

add_action( 'init', __NAMESPACE__ . '\register_puzzle' );
add_action( 'wp_ajax_slideboard_token', __NAMESPACE__ . '\send_token' );
add_action( 'wp_ajax_nopriv_slideboard_token', __NAMESPACE__ . '\send_token' );
add_action( 'admin_init', __NAMESPACE__ . '\register_settings' );
add_action( 'admin_init', __NAMESPACE__ . '\suggest_privacy_text' );
add_action( 'admin_menu', __NAMESPACE__ . '\add_settings_page' );
add_filter( 'option_page_capability_slideboard', __NAMESPACE__ . '\settings_capability' );
add_filter( 'plugin_action_links_' . plugin_basename( __FILE__ ), __NAMESPACE__ . '\add_settings_link' );
